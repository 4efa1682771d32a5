#include "cli/find.h"

#include <stdlib.h>

#include "base/os/folder.h"
#include "base/path.h"
#include "cli/copies.h"
#include "cli/exclude.h"
#include "cli/files.h"
#include "cli/project.h"

typedef struct {
    cli_batch *batch;
    cli_log *log;
    bool takes_maps, stitches; /* Single maps; worlds, each as one. A build may take both. */
    tmxi_dictionary taken;     /* The real paths of the maps. */

    /* For the current name of the command line. */
    size_t root_size;        /* Of the prefix that the paths below it share. */
    const tmxc_path *glob;   /* Of a project file: it chooses among the folder's maps. Or NULL. */
    size_t hits;             /* Its maps, with those that an earlier name gave too. */
    tmxi_dictionary entered; /* The real paths of its folders. */
    cli_words links;         /* Followed last, so that a file keeps its own name. */
} finder;

static void note_searched(const finder *state, const char *path) {
    if (state->batch->arguments->watch) {
        cli_add_path(state->log, &state->batch->searched, path, true);
    }
}

static bool is_excluded(const finder *state, const char *path, size_t known) {
    const tmxc_project_file *project = state->batch->project;
    return project
               ? cli_project_matches(state->log, project->excludes, project->exclude_count, path)
               : cli_is_excluded(&state->batch->arguments->excludes, path, known);
}

static bool is_first_visit(finder *state, tmxi_dictionary *visited, const char *path) {
    char *real = tmxi_file_real_path(path);
    bool is_first =
        cli_check_memory(state->log, real) && cli_add_path(state->log, visited, real, false);
    free(real);
    return is_first;
}

static void add_map(finder *state, const char *path, const char *relative, bool is_found) {
    cli_batch *batch = state->batch;
    cli_map map = {.path = path, .relative = relative, .is_found = is_found};
    if (cli_is_in_output_folder(state->log, batch->arguments, &map)) {
        return;
    }
    state->hits++;
    bool is_alone = !is_found && batch->arguments->maps.count == 1 && !batch->project;
    if (is_alone || is_first_visit(state, &state->taken, path)) {
        map.path = tmxi_arena_text(&batch->arena, path);
        map.relative = map.path ? map.path + (relative - path) : NULL;
        cli_check_memory(state->log, map.path && TMXI_PUSH(batch->maps, map));
    }
}

/* ---- Folders ---- */

static void add_world(finder *state, const char *path, const char *relative, bool takes_maps);

static void consider_file(finder *state, const char *path) {
    if (state->glob && !cli_project_matches(state->log, state->glob, 1, path)) {
        return;
    }
    /* A search passes over a world, unless a glob asks for it, or a build stitches it. */
    bool is_asked_for = state->glob && tmxi_path_has_extension(state->glob->text, "world");
    if (is_asked_for || (state->stitches && tmxi_path_has_extension(path, "world"))) {
        add_world(state, path, path + state->root_size, is_asked_for && state->takes_maps);
        return;
    }
    if (tmxi_path_has_extension(path, "tiled-project")) {
        cli_add_path(state->log, &state->batch->tiled_projects, path, false);
    }
    if (tmxi_path_has_extension(path, "json") || tmxi_path_has_extension(path, "xml")) {
        note_searched(state, path); /* It may be a map that is still being saved. */
    }
    bool is_map = false;
    tmxc_error error;
    if (!tmxc_is_map(path, &is_map, &error)) {
        cli_fail(state->log, &error);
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
        cli_fail(state->log, &error);
        listing.entries.count = 0;
    }
    for (size_t i = 0; i < listing.entries.count; i++) {
        const tmxi_entry *entry = &listing.entries.items[i];
        char *path = tmxi_path_join(tmxi_same(folder, ".") ? "" : folder, entry->name);
        bool is_included =
            cli_check_memory(state->log, path) && !is_excluded(state, path, strlen(path) - 1);
        if (is_included && entry->is_link) {
            const char *kept = tmxi_arena_text(&state->batch->arena, path);
            cli_check_memory(state->log, kept && TMXI_PUSH(state->links, kept));
        } else if (is_included) {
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
    tmxi_dictionary_free(&state->entered);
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
    cli_check_memory(state->log, is_known || error.status != TMXC_ERROR_MEMORY);
    return !is_known || kind != TMXC_FILE_MAP;
}

/* A map's path after the folders that it shares with the world's. It never begins with "..". */
static const char *relative_part(const char *map, const char *world) {
    const char *relative = map;
    for (size_t i = 0; map[i] && map[i] == world[i]; i++) {
        relative = map[i] == '/' ? map + i + 1 : relative;
    }
    while (tmxi_starts_with(relative, "../") || tmxi_starts_with(relative, "./")) {
        relative = strchr(relative, '/') + 1;
    }
    return tmxi_path_is_absolute(relative) ? tmxi_path_name(map) : relative;
}

static bool check_listed(finder *state, const char *world, const char *path) {
    if (tmxi_file_kind_of(path) != TMXI_MISSING) {
        return true;
    }
    note_searched(state, path);
    tmxi_buffer variant = {0};
    tmxi_put_case_variant(&variant, path);
    const char *other_case = variant.size ? tmxi_buffer_text(&variant) : "";
    cli_check_memory(state->log, !variant.failed);
    cli_say(state->log, CLI_FILE_MISSING, world,
            variant.size
                ? "its map %s is missing, but %s differs only in letter case; rename one to match"
                : "its map %s is missing%s; restore it, or take it out of the world",
            path, other_case);
    tmxi_buffer_free(&variant);
    return false;
}

/* Adds the world itself, as one map that is made of `parts`. */
static void add_stitched(finder *state, const char *path, const char *relative,
                         const tmxc_placed_map *parts, size_t count) {
    cli_batch *batch = state->batch;
    size_t index = batch->maps.count;
    add_map(state, path, relative, false);
    if (batch->maps.count > index) {
        batch->maps.items[index].parts = parts;
        batch->maps.items[index].part_count = count;
    }
}

/* A world that lacks a map is not stitched: it would have a hole. */
static void add_listed(finder *state, const char *path, const char *own_relative, bool takes_maps,
                       const tmxc_world *world) {
    tmxi_arena *arena = &state->batch->arena;
    bool stitches = state->stitches;
    tmxc_placed_map *parts =
        tmxi_arena_allocate(arena, stitches ? world->map_count * sizeof *parts : 0);
    size_t count = 0;
    bool is_whole = cli_check_memory(state->log, parts);
    for (size_t i = 0; parts && i < world->map_count; i++) {
        const char *map = world->maps[i];
        const char *relative = relative_part(map, path);
        if (is_excluded(state, map, (size_t)(relative - map))) {
            continue;
        }
        if (!check_listed(state, path, map)) {
            is_whole = false;
            continue;
        }
        if (stitches) {
            tmxc_placed_map part = world->places[i];
            part.file = tmxi_arena_text(arena, part.file);
            is_whole &= cli_check_memory(state->log, part.file);
            parts[count++] = part;
        }
        if (takes_maps) {
            add_map(state, map, relative, true);
        }
    }
    if (is_whole && count) {
        add_stitched(state, path, own_relative, parts, count);
    }
}

static void add_world(finder *state, const char *path, const char *relative, bool takes_maps) {
    char *folder = tmxi_path_folder(path);
    note_searched(state, cli_check_memory(state->log, folder) ? folder : path);
    free(folder);
    cli_add_path(state->log, &state->batch->worlds, path, false);
    tmxc_error error;
    tmxc_world *world = tmxc_world_load(path, &error);
    if (world) {
        add_listed(state, path, relative, takes_maps, world);
    } else {
        cli_fail(state->log, &error);
    }
    tmxc_world_free(world);
}

/* ---- Names ---- */

static void add_piped(finder *state) {
    const char *origin = state->batch->arguments->origin;
    const char *path = origin && *origin ? origin : "stdin";
    cli_map map = {.path = path, .relative = tmxi_path_name(path), .is_piped = true};
    cli_check_memory(state->log, TMXI_PUSH(state->batch->maps, map));
}

static const char *what_to_check(const cli_batch *batch, bool is_folder) {
    if (batch->project) {
        return "\"maps\" and \"exclude\" in the project file";
    }
    if (batch->arguments->excludes.count && batch->arguments->command != CLI_INIT) {
        return "the path and --exclude";
    }
    return is_folder ? "the path" : "its maps and patterns";
}

static void add_named(finder *state, const char *path) {
    note_searched(state, path);
    size_t message_count = state->log->lines.count;
    bool is_folder = tmxi_file_kind_of(path) == TMXI_FOLDER;
    state->hits = 0;
    if (!is_folder && is_world(state, path)) {
        add_world(state, path, tmxi_path_name(path), state->takes_maps);
    } else if (state->batch->arguments->stitch) {
        cli_say(state->log, CLI_BAD_USAGE, path,
                "this is no world; name a .world file, or leave out --stitch");
    } else if (is_folder) {
        add_folder(state, path);
    } else {
        add_map(state, path, tmxi_path_name(path), false);
    }
    bool is_unexplained = !state->hits && state->log->lines.count == message_count;
    if (is_unexplained && state->glob) {
        cli_say_at(state->log, CLI_NO_MAPS, state->glob,
                   "\"%.500s\" matches no map; mend it, from this file's folder",
                   state->glob->text);
    } else if (is_unexplained) {
        cli_say(state->log, CLI_NO_MAPS, path, "no Tiled map is in this %s; check %s",
                is_folder ? "folder or below it" : "world", what_to_check(state->batch, is_folder));
    }
}

static void add_arguments(finder *state) {
    const cli_words *names = &state->batch->arguments->maps;
    for (size_t i = 0; i < names->count; i++) {
        const char *path = names->items[i];
        /* --exclude does not apply to the folders that an absolute path leads through. */
        size_t known = tmxi_path_is_absolute(path) ? (size_t)(tmxi_path_name(path) - path) : 0;
        if (tmxi_same(path, "-")) {
            add_piped(state);
        } else if (!is_excluded(state, path, known)) {
            add_named(state, path);
        }
    }
    if (names->count && !state->batch->maps.count && !cli_status(state->log)) {
        cli_say(state->log, CLI_NO_MAPS, NULL,
                "--exclude leaves no map; name another, or exclude less");
    }
}

/* An item of a project file's "maps". A glob is sought in the folder that it begins with. */
static void add_written(finder *state, const tmxc_path *item) {
    cli_batch *batch = state->batch;
    const char *path = cli_project_path(batch, item->file, item->text);
    size_t size = strcspn(item->text, "*?[");
    state->glob = path && item->text[size] && tmxi_file_kind_of(path) == TMXI_MISSING ? item : NULL;
    if (state->glob) {
        const char *start = tmxi_arena_bytes(&batch->arena, item->text, size);
        char *folder = start ? tmxi_path_folder(start) : NULL;
        path = cli_check_memory(state->log, folder) ? cli_project_path(batch, item->file, folder)
                                                    : NULL;
        free(folder);
    }
    if (path && tmxi_file_kind_of(path) == TMXI_MISSING) {
        note_searched(state, path);
        cli_say_at(state->log, CLI_FILE_MISSING, item,
                   "\"%.500s\" in maps is missing; name it by its path from this file", item->text);
    } else if (path && !is_excluded(state, path, 0)) {
        add_named(state, path);
    }
    state->glob = NULL;
}

static void add_project(finder *state) {
    const tmxc_project_file *project = state->batch->project;
    if (!project->maps) {
        add_written(state, &(tmxc_path){.text = ".", .file = project->path});
    }
    for (size_t i = 0; project->maps && i < project->map_count; i++) {
        add_written(state, &project->maps[i]);
    }
    if (!state->takes_maps) {
        TMXI_FILTER(state->batch->maps, i, state->batch->maps.items[i].part_count);
    }
    if (state->stitches && !state->batch->worlds.entries.count && !cli_status(state->log)) {
        cli_say_at(state->log, CLI_NO_MAPS, &cli_first_output(project, true)->to,
                   "this output stitches worlds, and \"maps\" leads to none; add a .world there");
    } else if (!state->batch->maps.count && !cli_status(state->log)) {
        cli_say(state->log, CLI_NO_MAPS, project->path,
                "\"maps\" and \"exclude\" leave no map; name one, or exclude less");
    }
}

void cli_find_maps(cli_batch *batch) {
    const tmxc_project_file *project = batch->project;
    bool stitches = batch->arguments->stitch;
    finder state = {.batch = batch,
                    .log = &batch->log,
                    .takes_maps = project ? cli_first_output(project, false) != NULL : !stitches,
                    .stitches = project ? cli_first_output(project, true) != NULL : stitches};
    (project ? add_project : add_arguments)(&state);
    tmxi_dictionary_free(&state.taken);
    free(state.links.items);
}
