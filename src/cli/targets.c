/* Where each map's output goes, checked for all maps before anything is written. */
#include "cli/cli.h"

#include <stdlib.h>

#include "base/os/file.h"
#include "base/path.h"
#include "base/text.h"

static void put_without_extension(tmxi_buffer *out, const char *path) {
    tmxi_put_bytes(out, path, tmxi_path_stem_size(path));
}

/* Writes what the placeholder at `at` stands for, and tells whether it is one. */
static bool put_placeholder(tmxi_buffer *out, const char *at, const cli_map *map) {
    if (tmxi_starts_with(at, "{dir}")) {
        char *folder = tmxi_path_folder(map->path);
        tmxi_put(out, folder ? folder : "");
        out->failed |= !folder;
        free(folder);
    } else if (tmxi_starts_with(at, "{name}")) {
        put_without_extension(out, tmxi_path_name(map->path));
    } else if (tmxi_starts_with(at, "{path}")) {
        put_without_extension(out, map->below);
    } else if (tmxi_starts_with(at, "{ext}")) {
        tmxi_put(out, tmxi_path_extension(map->path));
    } else {
        return false;
    }
    return true;
}

static int expand(cli_batch *batch, cli_map *map) {
    tmxi_buffer out = {0};
    for (const char *at = batch->arguments->output; *at;) {
        size_t word = at[0] == '{' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
        if (!word || at[word + 1] != '}') {
            tmxi_put_bytes(&out, at, 1);
            at += tmxi_starts_with(at, "{{") ? 2 : 1;
        } else if (put_placeholder(&out, at, map)) {
            at += word + 2;
        } else {
            tmxi_buffer_free(&out);
            return cli_log(&batch->log, CLI_USAGE,
                           "tmxcollider: -o has the unknown placeholder %.*s; use {dir}, {path}, "
                           "{name} or {ext}, or {{ for a plain brace",
                           (int)word + 2, at);
        }
    }
    map->target = tmxi_arena_take(&batch->arena, &out);
    return map->target ? CLI_DONE : cli_log_no_memory(&batch->log);
}

int cli_check_target(tmxi_buffer *log, const char *path, const char *option, bool may_be_map) {
    tmxc_file_kind kind = TMXC_FILE_OTHER;
    tmxc_error error;
    if (!tmxc_identify(path, &kind, &error)) {
        int status = cli_log_error(log, &error);
        return error.status == TMXC_ERROR_MEMORY ? status : CLI_WRITE;
    }
    const char *what = NULL;
    if (kind == TMXC_FILE_TILED) {
        what = "a Tiled tileset, template, world or project";
    } else if (kind == TMXC_FILE_MAP && !may_be_map) {
        what = "a Tiled map";
    } else if (tmxi_same_ignoring_case(tmxi_path_name(path), "tmxcollider.json")) {
        what = "the name of the settings file";
    }
    return what ? cli_log(log, CLI_USAGE,
                          "%s: this is %s, and is not overwritten; choose another %s", path, what,
                          option)
                : CLI_DONE;
}

/* A file that the batch reads or writes. */
typedef struct {
    char *real_path;
    cli_map *map;
    bool is_written;
} claim;

/* A path's writers come first. */
static int by_path(const void *one, const void *other) {
    const claim *first = one;
    const claim *second = other;
    int order = tmxi_path_compare(first->real_path, second->real_path);
    if (!order) {
        order = (int)second->is_written - (int)first->is_written;
    }
    return order ? order : (first->map > second->map) - (first->map < second->map);
}

/* False when memory is out. */
static bool drop_earlier_copies(const claim *claims, size_t count) {
    bool failed = false;
    const claim *first = claims;
    for (const claim *reader = claims + 1; reader < claims + count; reader++) {
        first = tmxi_path_compare(first->real_path, reader->real_path) ? reader : first;
        for (const claim *writer = first; !reader->is_written && writer->is_written; writer++) {
            reader->map->is_dropped |= writer->map != reader->map &&
                                       cli_is_earlier_copy(reader->map, writer->map, &failed);
        }
    }
    return !failed;
}

static int find_clash(cli_batch *batch, const claim *claims, size_t count) {
    const claim *first = NULL;
    for (const claim *other = claims; other < claims + count; other++) {
        if (other->map->is_dropped) {
            continue;
        }
        if (!first || tmxi_path_compare(first->real_path, other->real_path) != 0) {
            first = other;
        } else if (first->is_written && first->map != other->map) {
            return cli_log(&batch->log, CLI_USAGE,
                           other->is_written
                               ? "tmxcollider: %s and %s would both be written to %s; use {dir}, "
                                 "{path} and {ext} in -o to tell them apart"
                               : "tmxcollider: the output of %s would replace the map %s (%s); "
                                 "choose another -o, or --exclude that map if it is an old output",
                           first->map->path, other->map->path, first->real_path);
        }
    }
    return CLI_DONE;
}

static int check_clashes(cli_batch *batch) {
    claim *claims = tmxi_allocate(batch->maps.count * 2, sizeof *claims);
    size_t count = 0;
    bool ok = claims != NULL;
    for (size_t i = 0; ok && i < batch->maps.count; i++) {
        cli_map *map = &batch->maps.items[i];
        claims[count] =
            (claim){.real_path = tmxi_file_real_path(map->path), .map = map, .is_written = false};
        ok = claims[count++].real_path != NULL;
        if (ok && tmxi_file_kind_of(map->target) != TMXI_DEVICE) {
            claims[count] = (claim){
                .real_path = tmxi_file_real_path(map->target), .map = map, .is_written = true};
            ok = claims[count++].real_path != NULL;
        }
    }
    if (ok) {
        qsort(claims, count, sizeof *claims, by_path);
    }
    if (ok && batch->arguments->command == CLI_UPDATE) {
        ok = drop_earlier_copies(claims, count);
    }
    int status = ok ? find_clash(batch, claims, count) : cli_log_no_memory(&batch->log);
    for (size_t i = 0; i < count; i++) {
        free(claims[i].real_path);
    }
    free(claims);
    size_t kept = 0;
    for (size_t i = 0; i < batch->maps.count; i++) {
        if (!batch->maps.items[i].is_dropped) {
            batch->maps.items[kept++] = batch->maps.items[i];
        }
    }
    batch->maps.count = kept;
    return status;
}

static int check_count(cli_batch *batch) {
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
    return trouble && batch->maps.count > 1
               ? cli_log(&batch->log, CLI_USAGE, "tmxcollider: %s", trouble)
               : CLI_DONE;
}

int cli_find_targets(cli_batch *batch) {
    const cli_arguments *arguments = batch->arguments;
    bool is_joint = cli_is_joint(arguments);
    int status = check_count(batch);
    if (!arguments->output || cli_prints_output(arguments)) {
        return status;
    }
    if (!arguments->maps.count) {
        return cli_check_target(&batch->log, arguments->output, "-o", false);
    }
    size_t count = is_joint && batch->maps.count ? 1 : batch->maps.count;
    for (size_t i = 0; !status && i < count; i++) {
        cli_map *map = &batch->maps.items[i];
        status = expand(batch, map);
        status = status ? status
                        : cli_check_target(&batch->log, map->target, "-o",
                                           arguments->command == CLI_UPDATE);
    }
    return status || count < 2 ? status : check_clashes(batch);
}
