#include "settings/project_file.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "settings/settings_json.h"

/* The keys that are no settings, for each kind of object. */
enum { EXTENDS, PROJECT, MAPS, EXCLUDE, OVERRIDES, OUTPUTS, FILE_KEY_COUNT };
enum { TO, FORMAT, STITCH, UPDATE };
static const char *const file_keys[] = {"extends",   "project", "maps", "exclude",
                                        "overrides", "outputs", NULL};
static const char *const override_keys[] = {"maps", NULL};
static const char *const output_keys[] = {"to", "format", "stitch", "update", NULL};

typedef struct {
    tmxi_json json;
    tmxi_project_file *file;
    size_t counted, line; /* An offset that the cursor has passed, and its line. */
} reader;

/* An object whose members are settings, and these keys. */
typedef struct {
    const char *const *keys;
    tmxi_settings *settings;
    bool has_key[FILE_KEY_COUNT], has_setting[TMXI_SETTING_COUNT];
} members;

#define FAIL(state, offset, ...)                                                                   \
    TMXI_JSON_FAIL(&(state)->json, TMXI_BAD_STORED_SETTING, offset, __VA_ARGS__)

static bool check_memory(reader *state, bool is_allocated) {
    return tmxi_json_check(&state->json, is_allocated || tmxi_no_memory(state->json.error));
}

static size_t current_line(reader *state) {
    const tmxi_json *json = &state->json;
    state->line +=
        tmxi_count_line_ends(json->source->bytes.data + state->counted, json->at - state->counted);
    state->counted = json->at;
    return state->line;
}

/* Reads settings up to the next of the object's own keys that is not null, and gives the index of
 * that. -1 at the object's end. */
static int next_key(reader *state, members *object) {
    tmxi_json *json = &state->json;
    for (const char *name; (name = tmxi_json_member(json));) {
        int key = 0;
        while (object->keys[key] && !tmxi_same(object->keys[key], name)) {
            key++;
        }
        bool is_own = object->keys[key] != NULL;
        tmxi_setting_id id = 0;
        if (name[0] == '$' || (is_own && tmxi_json_peek(json) == 'n')) {
            tmxi_json_skip(json); /* "$schema" and "$comment" are for editors and people. */
        } else if (!is_own && !tmxi_setting_among(name, object->keys, &id, json->error)) {
            tmxi_settings_fail_at(json, json->entry_start);
        } else if (is_own ? object->has_key[key] : object->has_setting[id]) {
            FAIL(state, json->entry_start, "%s is set twice; remove one", name);
        } else if (is_own) {
            object->has_key[key] = !tmxi_same(name, "project"); /* Of that one, the last counts. */
            return key;
        } else {
            object->has_setting[id] = true;
            tmxi_settings_read_value(json, object->settings, id);
        }
    }
    return -1;
}

/* NULL on failure. The last argument says what the key takes. */
static char *read_text(reader *state, const char *key, const char *kind) {
    tmxi_json *json = &state->json;
    bool is_string = tmxi_json_peek(json) == '"';
    size_t offset = json->at;
    const char *text = tmxi_json_scalar(json);
    if (text && strlen(text) > TMXI_MAX_PATH_SIZE) {
        TMXI_JSON_FAIL(json, TMXI_OVER_LIMIT, offset,
                       "%s is over the limit of %d bytes; shorten it", key, TMXI_MAX_PATH_SIZE);
    } else if (is_string && text && *text) {
        char *kept = tmxi_arena_text(&state->file->arena, text);
        check_memory(state, kept);
        return kept;
    }
    if (!json->failed) {
        FAIL(state, offset, "%s is no %s", key, kind);
    }
    return NULL;
}

#define PATH_SUCH_AS(example) "path; make it one such as \"" example "\""

static tmxc_path read_path(reader *state, const char *key, const char *kind) {
    size_t line = current_line(state);
    char *text = read_text(state, key, kind);
    if (text) {
        tmxi_path_use_slashes(text);
    }
    return (tmxc_path){.text = text, .file = state->file->path, .line = line};
}

static bool read_switch(reader *state, const char *key) {
    char first = tmxi_json_peek(&state->json);
    if (first != 't' && first != 'f') {
        return FAIL(state, state->json.at,
                    "%s has a value of the wrong kind; make it true or false", key);
    }
    tmxi_json_skip(&state->json);
    return first == 't';
}

/* Moves to the next item of a list that has `count` so far. */
static bool next_item(reader *state, const char *key, size_t count, size_t most) {
    return tmxi_json_item(&state->json) &&
           (count < most ||
            TMXI_JSON_FAIL(&state->json, TMXI_OVER_LIMIT, state->json.at,
                           "%s is over the limit of %zu items; join or remove some", key, most));
}

static void add_path(reader *state, const char *key, tmxi_paths *paths) {
    tmxc_path path =
        read_path(state, key, "path or list of paths; make it one such as [\"levels\"]");
    if (path.text) {
        check_memory(state, TMXI_PUSH(*paths, path));
    }
}

static void read_paths(reader *state, const char *key, tmxi_paths *paths) {
    if (tmxi_json_peek(&state->json) != '[') {
        add_path(state, key, paths);
        return;
    }
    tmxi_json_enter(&state->json, '[');
    check_memory(state, TMXI_RESERVE(*paths, 1));
    while (next_item(state, key, paths->count, TMXI_MAX_PATHS)) {
        add_path(state, key, paths);
    }
}

/* Enters the list under "overrides" or "outputs", or an object of it. */
static bool enter(reader *state, char bracket, int key) {
    return tmxi_json_peek(&state->json) == bracket
               ? tmxi_json_enter(&state->json, bracket)
               : FAIL(state, state->json.at, "%s is no list of objects; make it one such as [{%s}]",
                      file_keys[key],
                      key == OUTPUTS ? "\"to\": \"build/{path}.json\""
                                     : "\"maps\": [\"rooms\"], \"shape\": \"chains\"");
}

static void read_override(reader *state, tmxi_override *override) {
    size_t offset = state->json.at;
    members object = {.keys = override_keys, .settings = &override->settings};
    for (bool entered = enter(state, '{', OVERRIDES); entered && next_key(state, &object) >= 0;) {
        read_paths(state, "maps", &override->maps);
    }
    if (!state->json.failed && !override->maps.count) {
        FAIL(state, offset,
             "this override names no maps; add some, such as \"maps\": [\"rooms/*\"]");
    }
}

static void check_output(reader *state, const tmxi_output *output, size_t offset) {
    bool has_more = output->to.text || output->format || output->stitches;
    for (tmxi_setting_id id = 0; id < TMXI_SETTING_COUNT; id++) {
        has_more |= output->settings.values[id].is_set;
    }
    if (!output->updates && !output->to.text) {
        FAIL(state, offset,
             "this output makes nothing; give it \"to\": \"build/{path}.json\", or \"update\": "
             "true");
    } else if (output->updates && has_more) {
        FAIL(state, offset,
             "an update takes no other keys, so that Tiled gives the same layer; move settings to "
             "the top of the file, and \"to\" into an output of its own");
    }
    for (const tmxi_output *other = state->file->outputs.items; other < output; other++) {
        if (!state->json.failed && other->updates && output->updates) {
            FAIL(state, offset, "there is an update on line %zu already; remove one", other->line);
        }
    }
}

static void read_output(reader *state, tmxi_output *output) {
    size_t offset = state->json.at;
    members object = {.keys = output_keys, .settings = &output->settings};
    bool entered = enter(state, '{', OUTPUTS);
    for (int key = 0; entered && (key = next_key(state, &object)) >= 0;) {
        if (key == TO) {
            output->to = read_path(state, "to", PATH_SUCH_AS("build/{path}.json"));
        } else if (key == FORMAT) {
            output->format = read_text(state, "format", "name; make it one such as \"json\"");
        } else {
            *(key == STITCH ? &output->stitches : &output->updates) =
                read_switch(state, output_keys[key]);
        }
    }
    if (!state->json.failed) {
        check_output(state, output, offset);
    }
}

static void read_overrides(reader *state) {
    tmxi_project_file *file = state->file;
    bool ok = enter(state, '[', OVERRIDES);
    while (ok && next_item(state, "overrides", file->overrides.count, TMXI_MAX_OVERRIDES)) {
        tmxi_override override = {.line = current_line(state)};
        if (check_memory(state, TMXI_PUSH(file->overrides, override))) {
            read_override(state, &file->overrides.items[file->overrides.count - 1]);
        }
    }
}

static void read_outputs(reader *state) {
    tmxi_project_file *file = state->file;
    bool ok = enter(state, '[', OUTPUTS) && check_memory(state, TMXI_RESERVE(file->outputs, 1));
    while (ok && next_item(state, "outputs", file->outputs.count, TMXI_MAX_OUTPUTS)) {
        tmxi_output output = {.line = current_line(state)};
        if (check_memory(state, TMXI_PUSH(file->outputs, output))) {
            read_output(state, &file->outputs.items[file->outputs.count - 1]);
        }
    }
}

static void read_key(reader *state, int key) {
    tmxi_project_file *file = state->file;
    if (key == EXTENDS && tmxi_json_peek(&state->json) == 'f') {
        file->stands_alone = !read_switch(state, "extends");
    } else if (key == EXTENDS) {
        file->extends = read_path(state, "extends", PATH_SUCH_AS("../" TMXI_PROJECT_FILE));
    } else if (key == PROJECT) {
        file->project = read_path(state, "project", PATH_SUCH_AS("tiled/game.tiled-project"));
    } else if (key == MAPS || key == EXCLUDE) {
        read_paths(state, file_keys[key], key == MAPS ? &file->maps : &file->exclude);
    } else {
        (key == OVERRIDES ? read_overrides : read_outputs)(state);
    }
}

static bool read_one(tmxi_project_file *file, const tmxi_vfs *vfs, tmxc_error *error) {
    tmxi_source source = {0};
    bool ok = tmxi_source_read(&source, vfs, file->path, error);
    if (ok) {
        reader state = {
            .json = tmxi_json_at(&source, source.start, error), .file = file, .line = 1};
        members object = {.keys = file_keys, .settings = &file->settings};
        bool entered = tmxi_json_enter(&state.json, '{');
        for (int key = 0; entered && (key = next_key(&state, &object)) >= 0;) {
            read_key(&state, key);
        }
        tmxi_json_expect_end(&state.json);
        ok = tmxi_json_done(&state.json);
    }
    tmxi_source_free(&source);
    return ok;
}

/* Sets *file to one that has only its path. */
static bool add_file(tmxi_project_file **file, const tmxi_vfs *vfs, const char *holder,
                     const char *path, tmxc_error *error) {
    char *full = tmxi_path_beside(holder, path);
    char *place = full ? tmxi_vfs_place(vfs, full) : NULL;
    *file = tmxi_allocate(1, sizeof **file);
    bool ok = *file && place && ((*file)->path = tmxi_arena_text(&(*file)->arena, place));
    free(full);
    free(place);
    return ok || tmxi_no_memory(error);
}

/* Whether the base of `last` can be read as the next file of the chain. */
static bool check_base(const tmxi_project_file *first, const tmxi_project_file *last,
                       const tmxi_vfs *vfs, tmxc_error *error) {
    const char *text = last->extends.text;
    tmxi_subject about = {.file = last->path, .line = last->extends.line};
    size_t count = 0;
    for (const tmxi_project_file *file = first; file != last->base; file = file->base, count++) {
        if (!tmxi_path_compare(file->path, last->base->path)) {
            about.code = TMXI_BAD_STORED_SETTING;
            return TMXI_FAIL_ABOUT(error, &about,
                                   "extends \"%.500s\" makes a cycle, in which %s extends itself; "
                                   "remove one \"extends\"",
                                   text, file->path);
        }
    }
    if (count == TMXI_MAX_PROJECT_FILES) {
        about.code = TMXI_OVER_LIMIT;
        return TMXI_FAIL_ABOUT(error, &about,
                               "more than %d project files extend each other; join some",
                               TMXI_MAX_PROJECT_FILES);
    }
    about.code = TMXI_FILE_MISSING;
    return tmxi_vfs_kind_of(vfs, last->base->path) == TMXI_FILE ||
           TMXI_FAIL_ABOUT(error, &about,
                           "extends \"%.500s\" is no file; name one, by its path from this file",
                           text);
}

bool tmxi_project_file_read(tmxi_project_file **file, const tmxi_vfs *vfs, const char *path,
                            const tmxi_reporter *reporter, tmxc_error *error) {
    bool ok = add_file(file, vfs, "", path, error);
    for (tmxi_project_file *last = NULL, *next = *file; ok && next;
         last = next, next = next->base) {
        if (reporter && reporter->callbacks.read) {
            reporter->callbacks.read(reporter->callbacks.warn_user, next->path);
        }
        ok = (!last || check_base(*file, last, vfs, error)) && read_one(next, vfs, error) &&
             (!next->extends.text ||
              add_file(&next->base, vfs, next->path, next->extends.text, error));
    }
    return ok;
}

void tmxi_project_file_free(tmxi_project_file *file) {
    while (file) {
        for (size_t i = 0; i < file->overrides.count; i++) {
            free(file->overrides.items[i].maps.items);
            tmxi_settings_free(&file->overrides.items[i].settings);
        }
        for (size_t i = 0; i < file->outputs.count; i++) {
            tmxi_settings_free(&file->outputs.items[i].settings);
        }
        free(file->overrides.items);
        free(file->outputs.items);
        free(file->maps.items);
        free(file->exclude.items);
        tmxi_settings_free(&file->settings);
        tmxi_arena_free(&file->arena);
        tmxi_project_file *base = file->base;
        free(file);
        file = base;
    }
}
