/* Warnings for the items of the settings that have done nothing. */
#include "extract/steps.h"

#include "base/closest.h"
#include "base/text.h"
#include "extract/match.h"
#include "extract/names.h"

typedef struct {
    tmxi_extractor *extractor;
    tmxi_setting_id id;
    const tmxi_rule *rule;
    tmxi_bound_rule *bound;
    tmxi_buffer words; /* Why it can match nothing; empty if it could. */
} inquiry;

static bool could_match(const inquiry *state, tmxi_bound_term *bound, const tmxi_tile_ref *first,
                        bool *could) {
    const tmxi_tileset *tileset = first->tileset;
    bool has_ids = bound->term->kind == TMXI_TERM_TILES;
    /* Older files do not count their tiles. */
    uint32_t last = tileset->tile_count > 0 ? (uint32_t)tileset->tile_count - 1 : TMXI_GID_MASK;
    *could = has_ids && (tileset->has_image || !tileset->tiles.count) &&
             tmxi_term_has_tiles(bound->term, tileset->name, 0, last);
    bool ok = true;
    for (size_t i = 0; ok && !*could && i < tileset->tiles.count; i++) {
        uint32_t id = tileset->tiles.items[i].id;
        tmxi_tile_ref tile;
        *could = has_ids && tmxi_term_has_tiles(bound->term, tileset->name, id, id);
        ok = has_ids ||
             (tmxi_find_tile(state->extractor, first->entry, first->entry->first_gid + id, &tile) &&
              tmxi_term_holds(state->extractor, state->id, bound, &(tmxi_thing){.tile = &tile},
                              could));
    }
    return ok;
}

static void put_nearest(tmxi_buffer *words, const char *before, const tmxi_closest *list) {
    if (list->count) {
        tmxi_put_format(words, " (%s", before);
        tmxi_put_closest(words, list, "\"", "\"");
        tmxi_put(words, ")");
    }
}

static bool search_tilesets(inquiry *state, tmxi_bound_term *bound) {
    const tmxi_map *map = state->extractor->map;
    const tmxi_term *term = bound->term;
    const tmxi_tileset *meant = tmxi_term_is_bare(term) ? state->bound->bare_tileset : NULL;
    tmxi_closest tilesets = {.wanted = term->name ? term->name : state->rule->text};
    bool could = false;
    bool ok = true;
    for (size_t i = 0; ok && !could && i < map->tilesets.count; i++) {
        const tmxi_tileset *entry = &map->tilesets.items[i];
        tmxi_tile_ref first;
        ok = tmxi_find_tile(state->extractor, entry, entry->first_gid, &first);
        if (ok && first.tileset && (!meant || meant == first.tileset)) {
            ok = could_match(state, bound, &first, &could);
            tmxi_closest_add(&tilesets, first.tileset->name, NULL);
        }
    }
    if (!could) {
        tmxi_put(&state->words, "matches no tile of any tileset");
        put_nearest(&state->words, "", &tilesets);
    }
    return ok;
}

static bool search_names(inquiry *state, const tmxi_bound_term *bound) {
    const tmxi_term *term = bound->term;
    const tmxi_dictionary *names = NULL;
    tmxi_closest known = {.wanted = term->name};
    if (term->kind == TMXI_TERM_LAYER) {
        for (const tmxi_layer *layer = state->extractor->map->first_layer; layer;
             layer = layer->next) {
            if (!layer->is_generated && layer->kind != TMXI_IMAGE_LAYER) {
                tmxi_closest_add(&known, layer->name, NULL);
            }
        }
    } else if (!tmxi_list_names(state->extractor, term->kind, &names)) {
        return false;
    }
    if (names ? tmxi_has_name(names, term->name, true) : bound->has_layer) {
        return true;
    }
    for (size_t i = 0; names && i < names->entries.count; i++) {
        tmxi_closest_add(&known, names->entries.items[i].key, NULL);
    }
    tmxi_put_format(&state->words, "reaches nothing: there is no %s \"%.100s\"",
                    tmxi_term_word(term->kind), term->name);
    if (known.count) {
        tmxi_put_format(&state->words, " (the nearest is \"%.100s\")",
                        tmxi_closest_best(&known).name);
    }
    return true;
}

static bool examine_term(inquiry *state, tmxi_bound_term *bound) {
    tmxi_term_kind kind = bound->term->kind;
    if (kind == TMXI_TERM_MAP) {
        tmxi_put(&state->words,
                 state->extractor->map->infinite ? "reaches nothing: the map is infinite" : "");
        return true;
    }
    return kind >= TMXI_TERM_TILES || state->id == TMXI_TILE_CLASS ? search_tilesets(state, bound)
                                                                   : search_names(state, bound);
}

/* Words for an item that could match, but has not. NULL where that is no mistake. */
static const char *idle_words(tmxi_setting_id id) {
    switch (id) {
    case TMXI_MATERIAL:
        return "reaches nothing: it matches nothing solid, or a later material takes all of that";
    case TMXI_SOLID:
    case TMXI_CLEAR:
        return "reaches nothing: it matches nothing that is placed in the map";
    case TMXI_JOIN:
        return "reaches nothing: it matches no solid object";
    case TMXI_SEPARATE:
        return "reaches nothing: it matches no solid cell";
    default:
        return NULL;
    }
}

static bool warn_of_rule(inquiry *state) {
    bool ok = true;
    if (state->id == TMXI_OBJECT_CLASS) {
        tmxi_put(&state->words, "matches no object");
    } else if (state->bound->fault) {
        tmxi_put_format(&state->words, "reaches nothing: %s", state->bound->fault);
    }
    for (size_t i = 0; ok && !state->words.size && i < state->bound->count; i++) {
        ok = examine_term(state, &state->bound->terms[i]);
    }
    const char *words = state->words.size ? tmxi_buffer_text(&state->words) : idle_words(state->id);
    ok = ok && (!state->words.failed || tmxi_no_memory(state->extractor->error));
    if (ok && words) {
        const char *advice =
            state->id == TMXI_OBJECT_CLASS ? NULL : "; check it with tmxcollider info";
        tmxi_warn(&state->extractor->map->reporter,
                  TMXI_ABOUT(TMXI_RULE_UNUSED, .setting = state->rule->setting, .advice = advice),
                  "%s \"%.100s\" %.1100s", state->rule->setting, state->rule->text, words);
    }
    tmxi_buffer_free(&state->words);
    return ok;
}

/* Only a caller that gathers what several maps match can judge a project's rules. */
static size_t count_to_judge(const tmxi_extractor *state, tmxi_setting_id id) {
    return state->options->is_shared[id] && !state->map->reporter.callbacks.rule
               ? 0
               : state->options->rules[id].count;
}

bool tmxi_warn_of_unused_rules(tmxi_extractor *state) {
    bool ok = true;
    for (tmxi_setting_id id = 0; id < TMXI_SETTING_COUNT; id++) {
        for (size_t i = 0; ok && i < count_to_judge(state, id); i++) {
            tmxi_bound_rule *bound = &state->rules[id][i];
            const tmxi_rule *rule = &state->options->rules[id].items[i];
            ok = !bound->count || (id == TMXI_MATERIAL ? bound->has_won : bound->has_matched) ||
                 warn_of_rule(
                     &(inquiry){.extractor = state, .id = id, .rule = rule, .bound = bound});
        }
    }
    for (size_t i = 0;
         ok && state->solids->materials.count && i < count_to_judge(state, TMXI_GROUP_BY); i++) {
        const tmxi_rule *rule = &state->options->rules[TMXI_GROUP_BY].items[i];
        if (rule->value && !state->materials.has_group[i]) {
            tmxi_warn(&state->map->reporter, TMXI_ABOUT(TMXI_RULE_UNUSED, .setting = "group-by"),
                      "nothing solid has the property of group-by \"%.100s\"", rule->text);
        }
    }
    return ok;
}
