#include "tiled/world.h"

#include <stdlib.h>

#include "base/os/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "tiled/identify.h"
#include "tiled/pattern.h"
#include "tiled/read/json.h"

typedef struct {
    tmxi_world *world;
    const tmxi_vfs *vfs;
    const tmxi_source *source;
    tmxc_error *error;
    TMXI_ARRAY(tmxi_pattern *) patterns;
} reader;

/* What a pattern matches may be no map: it need not match a whole name. */
static bool add_map(const reader *state, const char *name, bool is_listed) {
    char *relative = tmxi_path_copy(name);
    if (relative && is_listed) {
        tmxi_path_use_slashes(relative);
    }
    char *path = relative ? tmxi_path_beside(state->source->name, relative) : NULL;
    bool is_map = is_listed;
    bool ok = path ? is_listed || tmxi_is_map(state->vfs, path, true, &is_map, state->error)
                   : tmxi_no_memory(state->error);
    if (ok && is_map) {
        char *kept = tmxi_arena_text(&state->world->arena, path);
        if (kept) {
            tmxi_path_cancel_dots(kept);
        }
        ok = (kept && TMXI_PUSH(state->world->maps, kept)) || tmxi_no_memory(state->error);
    }
    free(path);
    free(relative);
    return ok;
}

static bool add_pattern(reader *state, const char *text, size_t offset) {
    if (!TMXI_RESERVE(state->patterns, 1)) { /* NOLINT(bugprone-sizeof-expression) */
        return tmxi_no_memory(state->error);
    }
    tmxi_pattern *pattern = tmxi_pattern_new(text, state->error);
    if (!pattern) {
        return state->error->status != TMXC_ERROR_MEMORY &&
               TMXI_FAIL_AT(state->error, TMXI_BAD_VALUE, state->source, offset,
                            "the pattern \"%.500s\" %s", text, state->error->message);
    }
    state->patterns.items[state->patterns.count++] = pattern;
    return true;
}

static bool add_entry(reader *state, const cJSON *entry, size_t offset, bool is_pattern) {
    const char *key = is_pattern ? "regexp" : "fileName";
    const char *text = tmxi_json_text_of(entry, key);
    if (!*text) {
        return TMXI_FAIL_AT(state->error, TMXI_BAD_VALUE, state->source, offset,
                            "this entry has no \"%s\"; add one, or remove the entry", key);
    }
    return is_pattern ? add_pattern(state, text, offset) : add_map(state, text, true);
}

static void read_list(reader *state, tmxi_json *json, bool of_patterns) {
    for (bool entered = tmxi_json_enter(json, '['); entered && tmxi_json_item(json);) {
        size_t offset = json->at;
        cJSON *entry = tmxi_json_tree(json);
        tmxi_json_check(json, entry && add_entry(state, entry, offset, of_patterns));
        cJSON_Delete(entry);
    }
}

static bool read_members(reader *state) {
    const tmxi_source *source = state->source;
    if (!tmxi_source_is_json(source)) {
        tmxi_source_syntax_error(state->error, source, source->start,
                                 "this is not a Tiled world; name a world that Tiled saved");
        return false;
    }
    tmxi_json json = tmxi_json_at(source, source->start, state->error);
    tmxi_json_enter(&json, '{');
    for (const char *key = NULL; (key = tmxi_json_member(&json));) {
        if (tmxi_same(key, "maps") || tmxi_same(key, "patterns")) {
            read_list(state, &json, tmxi_same(key, "patterns"));
        } else {
            tmxi_json_skip(&json);
        }
    }
    tmxi_json_expect_end(&json);
    return tmxi_json_done(&json);
}

/* As in Tiled, only the world's own folder is looked at. */
static bool add_matches(const reader *state) {
    tmxi_listing listing = {0};
    char *folder = tmxi_path_folder(state->source->name);
    bool ok = folder ? tmxi_vfs_list(state->vfs, folder, &listing, state->error)
                     : tmxi_no_memory(state->error);
    for (size_t i = 0; ok && i < state->patterns.count; i++) {
        for (size_t j = 0; ok && j < listing.entries.count; j++) {
            const tmxi_entry *entry = &listing.entries.items[j];
            bool matches = false;
            ok = entry->kind != TMXI_FILE ||
                 (tmxi_pattern_match(state->patterns.items[i], entry->name, &matches,
                                     state->error) &&
                  (!matches || add_map(state, entry->name, false)));
            if (!ok && !matches && state->error->status != TMXC_ERROR_MEMORY) {
                tmxi_error_set(state->error,
                               TMXI_ABOUT(TMXI_BAD_VALUE, .file = state->source->name), "%s",
                               state->error->message);
            }
        }
    }
    tmxi_listing_free(&listing);
    free(folder);
    return ok;
}

bool tmxi_world_read(tmxi_world *world, const tmxi_vfs *vfs, const char *path, tmxc_error *error) {
    tmxi_source source = {0};
    reader state = {.world = world, .vfs = vfs, .source = &source, .error = error};
    bool ok = tmxi_source_read(&source, vfs, path, error) && read_members(&state) &&
              (!state.patterns.count || add_matches(&state));
    for (size_t i = 0; i < state.patterns.count; i++) {
        tmxi_pattern_free(state.patterns.items[i]);
    }
    free(state.patterns.items);
    tmxi_source_free(&source);
    return ok;
}

void tmxi_world_free(tmxi_world *world) {
    free(world->maps.items);
    tmxi_arena_free(&world->arena);
}
