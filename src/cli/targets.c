/* Where each map's output goes, checked for all maps before anything is written. */
#include "cli/cli.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

static void put_stem(tmxi_buffer *out, const char *map) {
    const char *name = tmxi_path_name(map);
    const char *extension = tmxi_path_extension(map);
    tmxi_put_bytes(out, name, (size_t)(extension - name) - (*extension != '\0'));
}

/* Writes what the placeholder at `at` stands for, and tells whether it is one. */
static bool put_placeholder(tmxi_buffer *out, const char *at, const char *map) {
    if (tmxi_starts_with(at, "{dir}")) {
        char *folder = tmxi_path_folder(map);
        tmxi_put(out, folder ? folder : "");
        out->failed |= !folder;
        free(folder);
    } else if (tmxi_starts_with(at, "{name}") || tmxi_starts_with(at, "{path}")) {
        put_stem(out, map); /* A map that is named by itself is below no searched folder. */
    } else if (tmxi_starts_with(at, "{ext}")) {
        tmxi_put(out, tmxi_path_extension(map));
    } else {
        return false;
    }
    return true;
}

static int expand(const char *pattern, const char *map, char **target) {
    tmxi_buffer out = {0};
    for (const char *at = pattern; *at;) {
        size_t word = at[0] == '{' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
        if (!word || at[word + 1] != '}') {
            tmxi_put_bytes(&out, at, 1);
            at += tmxi_starts_with(at, "{{") ? 2 : 1;
        } else if (put_placeholder(&out, at, map)) {
            at += word + 2;
        } else {
            tmxi_buffer_free(&out);
            return cli_say(CLI_USAGE,
                           "tmxcollider: -o has the unknown placeholder %.*s; use {dir}, {path}, "
                           "{name} or {ext}, or {{ for a plain brace",
                           (int)word + 2, at);
        }
    }
    *target = tmxi_buffer_take(&out);
    return *target ? CLI_DONE : cli_no_memory();
}

static int check_kind(const cli_arguments *arguments, const char *target) {
    tmxc_file_kind kind = TMXC_FILE_OTHER;
    tmxc_error error;
    if (!tmxc_identify(target, &kind, &error)) {
        return cli_worst(cli_fail(&error), CLI_WRITE);
    }
    const char *what = NULL;
    if (kind == TMXC_FILE_TILED) {
        what = "a Tiled tileset, template, world or project";
    } else if (kind == TMXC_FILE_MAP && arguments->command != CLI_UPDATE) {
        what = "a Tiled map";
    } else if (tmxi_same_ignoring_case(tmxi_path_name(target), "tmxcollider.json")) {
        what = "the name of the settings file";
    }
    return what ? cli_say(CLI_USAGE, "%s: this is %s, and is not overwritten; choose another -o",
                          target, what)
                : CLI_DONE;
}

/* A file that the batch reads or writes. */
typedef struct {
    char *real_path;
    size_t map;
    bool is_written;
} claim;

static int by_path(const void *one, const void *other) {
    const claim *first = one;
    const claim *second = other;
    int order = strcmp(first->real_path, second->real_path);
    if (!order) {
        order = (int)second->is_written - (int)first->is_written;
    }
    return order ? order : (first->map > second->map) - (first->map < second->map);
}

/* Sorted by path, with a path's writers first. */
static int find_clash(const cli_arguments *arguments, const claim *claims, size_t count) {
    const claim *first = claims;
    for (const claim *other = claims + 1; other < claims + count; other++) {
        if (!tmxi_same(first->real_path, other->real_path)) {
            first = other;
        } else if (first->is_written && first->map != other->map) {
            return cli_say(
                CLI_USAGE,
                other->is_written
                    ? "tmxcollider: %s and %s would both be written to %s; name each map "
                      "once, and use {dir}, {name} and {ext} in -o to tell them apart"
                    : "tmxcollider: the output of %s would replace the map %s (%s); "
                      "choose another -o",
                arguments->maps.items[first->map], arguments->maps.items[other->map],
                first->real_path);
        }
    }
    return CLI_DONE;
}

static int check_clashes(const cli_arguments *arguments, const cli_targets *targets) {
    claim *claims = tmxi_allocate(targets->count * 2, sizeof *claims);
    size_t count = 0;
    bool ok = claims != NULL;
    for (size_t i = 0; ok && i < targets->count; i++) {
        const char *map = arguments->maps.items[i];
        const char *target = targets->items[i];
        bool in_place = !arguments->output && arguments->command == CLI_UPDATE;
        claims[count] = (claim){tmxi_file_real_path(map), i, in_place};
        ok = claims[count++].real_path != NULL;
        if (ok && target && tmxi_file_kind_of(target) != TMXI_DEVICE) {
            claims[count] = (claim){tmxi_file_real_path(target), i, true};
            ok = claims[count++].real_path != NULL;
        }
    }
    if (ok) {
        qsort(claims, count, sizeof *claims, by_path);
    }
    int status = ok ? find_clash(arguments, claims, count) : cli_no_memory();
    for (size_t i = 0; i < count; i++) {
        free(claims[i].real_path);
    }
    free(claims);
    return status;
}

int cli_find_targets(const cli_arguments *arguments, cli_targets *targets) {
    const char *output = arguments->output;
    bool to_file = output && !tmxi_same(output, "-");
    if (!TMXI_RESERVE(*targets, arguments->maps.count)) {
        return cli_no_memory();
    }
    int status = CLI_DONE;
    for (size_t i = 0; !status && i < arguments->maps.count; i++) {
        char **target = &targets->items[targets->count++];
        *target = NULL;
        status = to_file ? expand(output, arguments->maps.items[i], target) : CLI_DONE;
        if (*target) {
            status = check_kind(arguments, *target);
        }
    }
    return status || targets->count < 2 ? status : check_clashes(arguments, targets);
}
