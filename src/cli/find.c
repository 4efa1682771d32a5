/* From the names on the command line to the list of maps. */
#include "cli/cli.h"

#include <stdlib.h>

#include "base/os/folder.h"
#include "base/path.h"
#include "base/text.h"

typedef struct {
    cli_batch *batch;
    cli_files taken; /* The real paths of the maps. */
    int status;
    bool is_out_of_memory;

    /* For the name that is being followed. */
    size_t root_size;  /* Of the start that the paths below it share. */
    size_t hits;       /* With those that were taken before. */
    cli_files entered; /* The real paths of its folders. */
    cli_words links;   /* To be followed last, so that a file keeps its own name. */
} finder;

static void note_status(finder *state, int status) {
    state->status = cli_worst(state->status, status);
}

static void note_failure(finder *state, bool is_of_memory, const char *message) {
    if (is_of_memory) {
        state->is_out_of_memory = true;
    } else {
        note_status(state, cli_log(&state->batch->log, CLI_INPUT, "%s", message));
    }
}

static void note_searched(const finder *state, const char *path) {
    if (state->batch->arguments->watch) {
        cli_files_add(&state->batch->searched, path, true);
    }
}

static bool is_excluded(const finder *state, const char *path, size_t known) {
    return cli_is_excluded(&state->batch->arguments->excludes, path, known);
}

static bool is_first_visit(finder *state, cli_files *visited, const char *path) {
    char *real = tmxi_file_real_path(path);
    bool is_first = real && cli_files_add(visited, real, false);
    state->is_out_of_memory |= !real || visited->failed;
    free(real);
    return is_first;
}

static void add_map(finder *state, const char *path, const char *below, bool is_found) {
    cli_batch *batch = state->batch;
    cli_map map = {.path = path, .below = below, .is_found = is_found};
    if (cli_is_in_mirror(batch->arguments, &map, &state->is_out_of_memory)) {
        return;
    }
    state->hits++;
    bool is_alone = !is_found && batch->arguments->maps.count == 1;
    if (is_alone || is_first_visit(state, &state->taken, path)) {
        map.path = tmxi_arena_text(&batch->arena, path);
        map.below = map.path ? map.path + (below - path) : NULL;
        state->is_out_of_memory |= !map.path || !TMXI_PUSH(batch->maps, map);
    }
}

/* ---- Folders ---- */

static void consider_file(finder *state, const char *path) {
    if (tmxi_path_has_extension(path, "json") || tmxi_path_has_extension(path, "xml")) {
        note_searched(state, path); /* It may be a map that is still being saved. */
    }
    bool is_map = false;
    tmxc_error error;
    if (!tmxc_is_map(path, &is_map, &error)) {
        note_failure(state, error.status == TMXC_ERROR_MEMORY, error.message);
    } else if (is_map) {
        add_map(state, path, path + state->root_size, true);
    }
}

static void search_folder(finder *state, const char *folder);

static void visit(finder *state, const char *path, tmxi_file_kind kind) {
    if (kind == TMXI_FOLDER) {
        search_folder(state, path);
    } else if (kind != TMXI_DEVICE) {
        consider_file(state, path);
    }
}

static void search_folder(finder *state, const char *folder) {
    if (!is_first_visit(state, &state->entered, folder)) {
        return;
    }
    note_searched(state, folder);
    tmxi_listing listing = {0};
    tmxc_error error;
    if (!tmxi_folder_list(folder, &listing, &error)) {
        note_failure(state, error.status == TMXC_ERROR_MEMORY, error.message);
        listing.entries.count = 0;
    }
    for (size_t i = 0; i < listing.entries.count; i++) {
        const tmxi_entry *entry = &listing.entries.items[i];
        char *path = tmxi_path_join(tmxi_same(folder, ".") ? "" : folder, entry->name);
        state->is_out_of_memory |= !path;
        bool is_wanted = path && !is_excluded(state, path, strlen(path) - 1);
        if (is_wanted && entry->is_link) {
            const char *kept = tmxi_arena_text(&state->batch->arena, path);
            state->is_out_of_memory |= !kept || !TMXI_PUSH(state->links, kept);
        } else if (is_wanted) {
            visit(state, path, entry->kind);
        }
        free(path);
    }
    tmxi_listing_free(&listing);
}

static int by_path(const void *one, const void *other) {
    return strcmp(((const cli_map *)one)->path, ((const cli_map *)other)->path);
}

static void add_folder(finder *state, const char *folder) {
    cli_batch *batch = state->batch;
    size_t first = batch->maps.count;
    size_t size = strlen(folder);
    state->root_size = tmxi_same(folder, ".") ? 0 : size + (folder[size - 1] != '/');
    search_folder(state, folder);
    for (size_t i = 0; i < state->links.count; i++) {
        visit(state, state->links.items[i], tmxi_file_kind_of(state->links.items[i]));
    }
    state->links.count = 0;
    cli_files_free(&state->entered);
    if (batch->maps.count > first) {
        qsort(batch->maps.items + first, batch->maps.count - first, sizeof(cli_map), by_path);
    }
}

/* ---- Worlds ---- */

static bool is_world(finder *state, const char *path) {
    if (!tmxi_path_has_extension(path, "world")) {
        return false;
    }
    tmxc_file_kind kind = TMXC_FILE_OTHER;
    tmxc_error error;
    bool is_known = tmxc_identify(path, &kind, &error);
    state->is_out_of_memory |= error.status == TMXC_ERROR_MEMORY;
    return !is_known || kind != TMXC_FILE_MAP;
}

/* What follows the folders that the two share. It never leads upward, so neither does {path}. */
static const char *part_below(const char *map, const char *world) {
    const char *below = map;
    for (size_t i = 0; map[i] && map[i] == world[i]; i++) {
        below = map[i] == '/' ? map + i + 1 : below;
    }
    while (tmxi_starts_with(below, "../") || tmxi_starts_with(below, "./")) {
        below = strchr(below, '/') + 1;
    }
    return tmxi_path_is_absolute(below) ? tmxi_path_name(map) : below;
}

static void add_listed(finder *state, const char *world, const char *path) {
    const char *below = part_below(path, world);
    if (is_excluded(state, path, (size_t)(below - path))) {
        return;
    }
    if (tmxi_file_kind_of(path) != TMXI_MISSING) {
        add_map(state, path, below, true);
        return;
    }
    note_searched(state, path);
    tmxi_buffer variant = {0};
    tmxi_put_case_variant(&variant, path);
    if (variant.failed) {
        state->is_out_of_memory = true;
    } else {
        note_status(
            state,
            cli_log(&state->batch->log, CLI_INPUT,
                    variant.size
                        ? "%s: its map %s is missing, but %s differs only in letter case; rename "
                          "one to match"
                        : "%s: its map %s is missing%s; restore it, or take it out of the world",
                    world, path, variant.size ? tmxi_buffer_text(&variant) : ""));
    }
    tmxi_buffer_free(&variant);
}

static void add_world(finder *state, const char *path) {
    char *folder = tmxi_path_folder(path);
    state->is_out_of_memory |= !folder;
    note_searched(state, folder ? folder : path);
    free(folder);
    cli_files_add(&state->batch->worlds, path, false);
    tmxc_error error;
    tmxc_world *world = tmxc_world_load(path, &error);
    if (!world) {
        note_failure(state, error.status == TMXC_ERROR_MEMORY, error.message);
    }
    for (size_t i = 0; world && i < world->map_count; i++) {
        add_listed(state, path, world->maps[i]);
    }
    tmxc_world_free(world);
}

/* ---- Names ---- */

static void add_piped(finder *state) {
    const char *origin = state->batch->arguments->origin;
    const char *path = origin && *origin ? origin : "stdin";
    state->is_out_of_memory |=
        !TMXI_PUSH(state->batch->maps,
                   (cli_map){.path = path, .below = tmxi_path_name(path), .is_piped = true});
}

static void add_named(finder *state, const char *path) {
    cli_batch *batch = state->batch;
    note_searched(state, path);
    size_t said = batch->log.size;
    bool is_folder = tmxi_file_kind_of(path) == TMXI_FOLDER;
    state->hits = 0;
    if (is_folder) {
        add_folder(state, path);
    } else if (is_world(state, path)) {
        add_world(state, path);
    } else {
        add_map(state, path, tmxi_path_name(path), false);
    }
    if (!state->hits && batch->log.size == said && !state->is_out_of_memory) {
        note_status(state,
                    cli_log(&batch->log, CLI_INPUT, "%s: no Tiled map is in this %s; check %s",
                            path, is_folder ? "folder or below it" : "world",
                            batch->arguments->excludes.count ? "the path and --exclude"
                            : is_folder                      ? "the path"
                                                             : "its maps and patterns"));
    }
}

int cli_find_maps(cli_batch *batch) {
    const cli_words *names = &batch->arguments->maps;
    finder state = {.batch = batch};
    for (size_t i = 0; i < names->count; i++) {
        const char *path = names->items[i];
        /* The folders above a project are no part of it. */
        size_t known = tmxi_path_is_absolute(path) ? (size_t)(tmxi_path_name(path) - path) : 0;
        if (tmxi_same(path, "-")) {
            add_piped(&state);
        } else if (!is_excluded(&state, path, known)) {
            add_named(&state, path);
        }
    }
    if (state.is_out_of_memory || batch->worlds.failed || batch->searched.failed) {
        /* The checks of the targets are sound only if they know every map. */
        batch->maps.count = 0;
        note_status(&state, cli_log_no_memory(&batch->log));
    } else if (names->count && !batch->maps.count && !state.status) {
        state.status =
            cli_log(&batch->log, CLI_INPUT,
                    "tmxcollider: --exclude leaves no map; name another, or exclude less");
    }
    cli_files_free(&state.taken);
    free(state.links.items);
    return state.status;
}
