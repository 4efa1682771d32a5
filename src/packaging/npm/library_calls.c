/* The library's calls behind build() and buildGrid() of the npm package. Like main(), each takes
 * words, prints a collider file and its diagnostics as JSON, and gives an exit status. The last
 * words are the names and values of settings, by turns. */
#include <stdlib.h>

#include "base/number.h"
#include "base/os/file.h"
#include "base/os/system.h"
#include "base/os/terminal.h"
#include "base/path.h"
#include "cli/commands.h"

/* The format, the path of a map or a world, and that of the Tiled project or "". */
int npm_export_map(int count, char **words);

/* The format, the width and height, and those of a tile. The cells are on standard input. */
int npm_export_grid(int count, char **words);

typedef struct {
    cli_task task; /* Only its log and path. */
    tmxc_error error;
    tmxc_settings *settings;
} job;

static bool begin(job *state, int count, char **pairs) {
    tmxi_prepare_streams();
    cli_configure_messages(true, false);
    bool ok = (state->settings = tmxc_settings_new(&state->error)) != NULL;
    for (int i = 0; ok && i + 1 < count; i += 2) {
        ok = tmxc_settings_set(state->settings, pairs[i], pairs[i + 1], &state->error);
    }
    return ok;
}

static bool print(void *log, const char *bytes, size_t size) {
    return cli_print(log, bytes, size);
}

/* `colliders` is NULL after a failure. */
static int finish(job *state, tmxc_colliders *colliders, const char *format) {
    if (!colliders ||
        !tmxc_export_to(colliders, cli_choose_format(&state->task, colliders, format, NULL), NULL,
                        print, &state->task.log, &state->error)) {
        cli_fail(&state->task.log, &state->error);
    }
    tmxc_colliders_free(colliders);
    tmxc_settings_free(state->settings);
    return cli_flush(&state->task.log, NULL);
}

static void say(void *log, const tmxc_diagnostic *diagnostic) {
    cli_say_diagnostic(log, diagnostic);
}

/* A page fetches the files that were asked for, and tries again. Asking for all of a map's tilesets
 * and templates at once lets it fetch them side by side. */
static void ask_for(const char *file, const char *link) {
    static const char *const extensions[] = {"tsx", "tsj", "tx", "tj", "tmx", "tmj", "json"};
    for (size_t i = 0; i < TMXI_COUNT(extensions); i++) {
        char *path =
            tmxi_path_has_extension(link, extensions[i]) ? tmxi_path_beside(file, link) : NULL;
        if (path) {
            tmxi_file_kind_of(path);
        }
        free(path);
    }
}

static tmxc_map *load_world(tmxc_context *context, const char *path,
                            const tmxc_map_options *options, tmxc_error *error) {
    tmxc_world *world = tmxc_world_load(path, error);
    for (size_t i = 0; world && i < world->map_count; i++) {
        ask_for(path, world->places[i].file);
    }
    tmxc_map *map =
        world ? tmxc_map_stitch(context, path, world->places, world->map_count, options, error)
              : NULL;
    tmxc_world_free(world);
    return map;
}

static tmxc_map *load_map(tmxc_context *context, const char *path, const tmxc_map_options *options,
                          tmxc_error *error) {
    tmxc_map *map = tmxc_map_load(context, path, options, error);
    for (size_t i = 0; map && tmxc_map_link_at(map, i); i++) {
        ask_for(path, tmxc_map_link_at(map, i));
    }
    return map;
}

int npm_export_map(int count, char **words) {
    enum { FORMAT, PATH, PROJECT, SETTINGS };
    job state = {.task.path = words[PATH]};
    tmxc_map_options options = {.size = sizeof options,
                                .project = *words[PROJECT] ? words[PROJECT] : NULL,
                                .diagnostic = say,
                                .warn_user = &state.task.log};
    tmxc_context *context =
        begin(&state, count - SETTINGS, words + SETTINGS) ? tmxc_context_new(&state.error) : NULL;
    tmxc_map *map = !context ? NULL
                    : tmxi_path_has_extension(words[PATH], "world")
                        ? load_world(context, words[PATH], &options, &state.error)
                        : load_map(context, words[PATH], &options, &state.error);
    tmxc_colliders *colliders = map ? tmxc_build(map, state.settings, &state.error) : NULL;
    tmxc_map_free(map);
    tmxc_context_free(context);
    return finish(&state, colliders, words[FORMAT]);
}

static int32_t size_of(const char *word) {
    double number = 0;
    return tmxi_number_read_whole(word, strlen(word), 0, INT32_MAX, &number) ? (int32_t)number : -1;
}

int npm_export_grid(int count, char **words) {
    enum { FORMAT, WIDTH, HEIGHT, TILE_WIDTH, TILE_HEIGHT, SETTINGS };
    job state = {0};
    tmxi_buffer cells = {0};
    tmxc_colliders *colliders = NULL;
    if (begin(&state, count - SETTINGS, words + SETTINGS) &&
        tmxi_input_read(&cells, &state.error)) {
        tmxc_grid grid = {.size = sizeof grid,
                          .cells = (const uint8_t *)cells.data,
                          .width = size_of(words[WIDTH]),
                          .height = size_of(words[HEIGHT]),
                          .tile_width = size_of(words[TILE_WIDTH]),
                          .tile_height = size_of(words[TILE_HEIGHT])};
        colliders = tmxc_build_grid(&grid, state.settings, &state.error);
    }
    tmxi_buffer_free(&cells);
    return finish(&state, colliders, words[FORMAT]);
}
