#include "cli/targets.h"

#include <stdlib.h>

#include "base/os/file.h"
#include "base/path.h"
#include "cli/copies.h"

/* Writes what the placeholder at `at` stands for, and tells whether it is one. */
static bool put_placeholder(tmxi_buffer *out, const char *at, const cli_map *map) {
    const char *name = tmxi_path_name(map->path);
    if (tmxi_starts_with(at, "{dir}")) {
        char *folder = tmxi_path_folder(map->path);
        tmxi_put(out, folder ? folder : "");
        out->failed |= !folder;
        free(folder);
    } else if (tmxi_starts_with(at, "{name}")) {
        tmxi_put_bytes(out, name, tmxi_path_stem_size(name));
    } else if (tmxi_starts_with(at, "{path}")) {
        tmxi_put_bytes(out, map->relative, tmxi_path_stem_size(map->relative));
    } else if (tmxi_starts_with(at, "{ext}")) {
        tmxi_put(out, tmxi_path_extension(map->path));
    } else {
        return false;
    }
    return true;
}

const char *cli_expand(cli_batch *batch, const tmxc_path *pattern, const cli_map *map) {
    tmxi_buffer out = {0};
    for (const char *at = pattern->text; *at;) {
        size_t word = at[0] == '{' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
        if (!word || at[word + 1] != '}') {
            tmxi_put_bytes(&out, at, 1);
            at += tmxi_starts_with(at, "{{") ? 2 : 1;
        } else if (put_placeholder(&out, at, map)) {
            at += word + 2;
        } else {
            tmxi_buffer_free(&out);
            cli_say_at(&batch->log, CLI_BAD_USAGE, pattern,
                       "%s has the unknown placeholder %.*s; use {dir}, {path}, {name} or {ext}, "
                       "or {{ for a plain brace",
                       pattern->file ? "\"to\"" : "-o", (int)word + 2, at);
            return NULL;
        }
    }
    const char *target = tmxi_arena_take(&batch->arena, &out);
    cli_check_memory(&batch->log, target);
    return target;
}

bool cli_check_target(cli_log *log, const char *path, cli_code code, bool may_be_map) {
    tmxc_file_kind kind = TMXC_FILE_OTHER;
    tmxc_error error;
    if (!tmxc_identify(path, &kind, &error)) {
        log->status = error.status == TMXC_ERROR_MEMORY ? CLI_INPUT : CLI_WRITE;
        return cli_fail(log, &error);
    }
    const char *what = NULL;
    if (kind == TMXC_FILE_TILED) {
        what = "a Tiled tileset, template, world or project";
    } else if (kind == TMXC_FILE_MAP && !may_be_map) {
        what = "a Tiled map";
    } else if (tmxi_same_ignoring_case(tmxi_path_name(path), "tmxcollider.json")) {
        what = "the name of the settings file";
    }
    return !what || cli_say(log, code, path, "this is %s, and is not overwritten", what);
}

/* A file that the batch reads or writes. */
typedef struct {
    char *real_path;
    cli_map *map;
    bool is_written;
} file_access;

/* Of the accesses to one file, the writes come first. */
static int by_path(const void *one, const void *other) {
    const file_access *first = one;
    const file_access *second = other;
    int order = tmxi_path_compare(first->real_path, second->real_path);
    if (!order) {
        order = (int)second->is_written - (int)first->is_written;
    }
    return order ? order : (first->map > second->map) - (first->map < second->map);
}

static void drop_earlier_copies(cli_log *log, const file_access *accesses, size_t count) {
    const file_access *first = accesses;
    for (const file_access *reader = accesses + 1; reader < accesses + count; reader++) {
        first = tmxi_path_compare(first->real_path, reader->real_path) ? reader : first;
        for (const file_access *writer = first; !reader->is_written && writer->is_written;
             writer++) {
            reader->map->is_dropped |=
                writer->map != reader->map && cli_is_earlier_copy(log, reader->map, writer->map);
        }
    }
}

static bool check_accesses(cli_log *log, const file_access *accesses, size_t count) {
    const file_access *first = NULL;
    for (const file_access *other = accesses; other < accesses + count; other++) {
        if (other->map->is_dropped) {
            continue;
        }
        if (!first || tmxi_path_compare(first->real_path, other->real_path) != 0) {
            first = other;
        } else if (first->is_written && first->map != other->map) {
            return cli_say(log, CLI_TARGET_CLASH, NULL,
                           other->is_written
                               ? "%s and %s would both be written to %s; use {dir}, "
                                 "{path} and {ext} in -o to tell them apart"
                               : "the output of %s would replace the map %s (%s); "
                                 "choose another -o, or --exclude that map if it is an old output",
                           first->map->path, other->map->path, first->real_path);
        }
    }
    return true;
}

static bool add_access(file_access *accesses, size_t *count, cli_map *map, bool is_written) {
    char *real_path = tmxi_file_real_path(is_written ? map->target : map->path);
    accesses[(*count)++] =
        (file_access){.real_path = real_path, .map = map, .is_written = is_written};
    return real_path != NULL;
}

static bool check_clashes(cli_batch *batch) {
    file_access *accesses = tmxi_allocate(batch->maps.count * 2, sizeof *accesses);
    size_t count = 0;
    bool ok = accesses != NULL;
    for (size_t i = 0; ok && i < batch->maps.count; i++) {
        cli_map *map = &batch->maps.items[i];
        ok = add_access(accesses, &count, map, false) &&
             (tmxi_file_kind_of(map->target) == TMXI_DEVICE ||
              add_access(accesses, &count, map, true));
    }
    if (cli_check_memory(&batch->log, ok)) {
        qsort(accesses, count, sizeof *accesses, by_path);
        if (batch->arguments->command == CLI_UPDATE) {
            drop_earlier_copies(&batch->log, accesses, count);
        }
        ok = check_accesses(&batch->log, accesses, count);
    }
    for (size_t i = 0; i < count; i++) {
        free(accesses[i].real_path);
    }
    free(accesses);
    size_t kept = 0;
    for (size_t i = 0; i < batch->maps.count; i++) {
        if (!batch->maps.items[i].is_dropped) {
            batch->maps.items[kept++] = batch->maps.items[i];
        }
    }
    batch->maps.count = kept;
    return ok;
}

/* Rejects options that suit only one map. */
static bool check_count(cli_batch *batch) {
    const cli_arguments *arguments = batch->arguments;
    const char *trouble = NULL;
    if (arguments->origin) {
        trouble = "--origin is the place of one map; name only one";
    } else if (cli_prints_output(arguments) && arguments->command == CLI_PREVIEW) {
        trouble = "several maps need a file each; give a pattern such as -o 'previews/{path}.svg'";
    } else if (cli_prints_output(arguments)) {
        trouble = arguments->command == CLI_UPDATE
                      ? "several maps need a file each; leave out -o, or give a pattern such as "
                        "-o 'build/{path}.{ext}'"
                      : "several maps need a file each; add a pattern such as "
                        "-o '{dir}/{name}.colliders.json'";
    }
    return !trouble || batch->maps.count < 2 || cli_bad_usage(&batch->log, "%s", trouble);
}

bool cli_find_targets(cli_batch *batch) {
    const cli_arguments *arguments = batch->arguments;
    bool ok = check_count(batch);
    if (!arguments->output || cli_prints_output(arguments)) {
        return ok;
    }
    if (!arguments->maps.count) {
        return cli_check_target(&batch->log, arguments->output, CLI_BAD_OUTPUT, false);
    }
    size_t count = batch->is_joint && batch->maps.count ? 1 : batch->maps.count;
    for (size_t i = 0; ok && i < count; i++) {
        cli_map *map = &batch->maps.items[i];
        map->target = cli_expand(batch, &(tmxc_path){.text = arguments->output}, map);
        ok = map->target && cli_check_target(&batch->log, map->target, CLI_BAD_OUTPUT,
                                             arguments->command == CLI_UPDATE);
    }
    return ok && (count < 2 || check_clashes(batch));
}
