#include "tiled/world.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/path.h"
#include "base/plane.h"
#include "base/text.h"
#include "tiled/identify.h"
#include "tiled/read/json.h"

/* Bounds on backtracking, so that a bad pattern fails and does not hang. */
enum { MATCH_LIMIT = 1000000, HEAP_LIMIT_KIB = 1 << 16 };

/* A matching map lies at its two captures times `step`, plus `offset`. */
typedef struct {
    pcre2_code *code;
    tmxi_point step, offset;
} name_pattern;

typedef struct {
    tmxi_world *world;
    const tmxi_vfs *vfs;
    const tmxi_source *source;
    tmxc_error *error;
    TMXI_ARRAY(name_pattern) patterns;
} reader;

/* A listed file is always added. One that a pattern matched is added only if it is a map, because a
 * pattern may match part of any name, such as that of an image. */
static bool add_map(const reader *state, const char *name, tmxi_point place, bool is_listed) {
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
        tmxc_placed_map placed = {tmxi_arena_text(&state->world->arena, relative), place.x,
                                  place.y};
        ok = (kept && placed.file && TMXI_PUSH(state->world->maps, kept) &&
              TMXI_PUSH(state->world->places, placed)) ||
             tmxi_no_memory(state->error);
    }
    free(path);
    free(relative);
    return ok;
}

static double number_of(const cJSON *entry, const char *key, double otherwise) {
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(entry, key);
    return !member ? otherwise : cJSON_IsNumber(member) ? member->valuedouble : (double)NAN;
}

static bool add_pattern(reader *state, const cJSON *entry, const char *text, size_t offset) {
    if (!TMXI_RESERVE(state->patterns, 1)) {
        return tmxi_no_memory(state->error);
    }
    int cause = 0;
    size_t place = 0;
    pcre2_code *pattern = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                                        PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C, &cause, &place, NULL);
    if (!pattern) {
        char reason[128];
        pcre2_get_error_message(cause, (PCRE2_UCHAR *)reason, sizeof reason);
        return cause == PCRE2_ERROR_HEAP_FAILED
                   ? tmxi_no_memory(state->error)
                   : TMXI_FAIL_AT(state->error, TMXI_BAD_VALUE, state->source, offset,
                                  "the pattern \"%.500s\" is invalid at offset %zu (%s); mend it",
                                  text, place, reason);
    }
    state->patterns.items[state->patterns.count++] = (name_pattern){
        .code = pattern,
        .step = {number_of(entry, "multiplierX", 1), number_of(entry, "multiplierY", 1)},
        .offset = {number_of(entry, "offsetX", 0), number_of(entry, "offsetY", 0)}};
    uint32_t captures = 0;
    pcre2_pattern_info(pattern, PCRE2_INFO_CAPTURECOUNT, &captures);
    return captures == 2 ||
           TMXI_FAIL_AT(state->error, TMXI_BAD_VALUE, state->source, offset,
                        "the pattern \"%.500s\" has %u capture%s, so Tiled ignores it; give it one "
                        "for x and one for y",
                        text, captures, tmxi_plural(captures));
}

static bool add_entry(reader *state, const cJSON *entry, size_t offset, bool is_pattern) {
    const char *key = is_pattern ? "regexp" : "fileName";
    const char *text = tmxi_json_text_of(entry, key);
    if (!*text) {
        return TMXI_FAIL_AT(state->error, TMXI_BAD_VALUE, state->source, offset,
                            "this entry has no \"%s\"; add one, or remove the entry", key);
    }
    tmxi_point place = {number_of(entry, "x", 0), number_of(entry, "y", 0)};
    return is_pattern ? add_pattern(state, entry, text, offset) : add_map(state, text, place, true);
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

/* As in Tiled, a capture that is no whole number counts as 0. */
static double captured(pcre2_match_data *match, const char *name, size_t number) {
    const PCRE2_SIZE *span = pcre2_get_ovector_pointer(match) + 2 * number;
    double value = 0;
    bool is_number = span[0] < span[1] && tmxi_number_read_whole(name + span[0], span[1] - span[0],
                                                                 -1e300, 1e300, &value);
    return is_number ? value : 0;
}

static bool add_if_matching(const reader *state, const name_pattern *pattern, const char *name) {
    pcre2_match_data *match = pcre2_match_data_create(3, NULL);
    pcre2_match_context *limits = pcre2_match_context_create(NULL);
    int result = PCRE2_ERROR_NOMEMORY;
    if (match && limits) {
        pcre2_set_match_limit(limits, MATCH_LIMIT);
        pcre2_set_heap_limit(limits, HEAP_LIMIT_KIB);
        result = pcre2_match(pattern->code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0, match,
                             limits);
    }
    tmxi_point place = pattern->offset;
    if (result >= 0) {
        place.x += captured(match, name, 1) * pattern->step.x;
        place.y += captured(match, name, 2) * pattern->step.y;
    }
    pcre2_match_context_free(limits);
    pcre2_match_data_free(match);
    if (result >= 0 || result == PCRE2_ERROR_NOMEMORY) {
        return result >= 0 ? add_map(state, name, place, false) : tmxi_no_memory(state->error);
    }
    /* The codes in this range mean "no match" and "the name is not UTF-8". */
    return result >= PCRE2_ERROR_UTF8_ERR21 ||
           TMXI_FAIL(state->error, TMXI_OVER_LIMIT, state->source->name,
                     "a pattern takes too long on the name \"%s\"; simplify it, or name the folder "
                     "in place of the world",
                     name);
}

/* As in Tiled, only the world's own folder is searched. */
static bool add_matches(const reader *state) {
    tmxi_listing listing = {0};
    char *folder = tmxi_path_folder(state->source->name);
    bool ok = folder ? tmxi_vfs_list(state->vfs, folder, &listing, state->error)
                     : tmxi_no_memory(state->error);
    for (size_t i = 0; ok && i < state->patterns.count; i++) {
        for (size_t j = 0; ok && j < listing.entries.count; j++) {
            const tmxi_entry *entry = &listing.entries.items[j];
            ok = entry->kind != TMXI_FILE ||
                 add_if_matching(state, &state->patterns.items[i], entry->name);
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
        pcre2_code_free(state.patterns.items[i].code);
    }
    free(state.patterns.items);
    tmxi_source_free(&source);
    return ok;
}

void tmxi_world_free(tmxi_world *world) {
    free(world->maps.items);
    free(world->places.items);
    tmxi_arena_free(&world->arena);
}
