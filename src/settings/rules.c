#include "settings/rules.h"

#include <stdio.h>

#include "base/closest.h"
#include "base/direction.h"
#include "base/number.h"
#include "base/text.h"
#include "settings/material_keys.h"
#include "tiled/read/points.h"

typedef struct {
    tmxi_arena *arena;
    tmxi_rule *rule;
    tmxc_error *error;
} parser;

bool tmxi_rule_refuse(const tmxi_rule *rule, const char *remedy, tmxc_error *error) {
    return TMXI_FAIL_ABOUT(error, TMXI_ABOUT(TMXI_BAD_SETTING, .setting = rule->setting),
                           "%s is \"%.100s\"; %s", rule->setting, rule->text, remedy);
}

static bool refuse(const parser *state, const char *remedy) {
    return tmxi_rule_refuse(state->rule, remedy, state->error);
}

static bool check_selector(const parser *state, bool is_parsed) {
    const tmxi_selector *selector = &state->rule->selector;
    return is_parsed ? selector->count || selector->as_tiles || refuse(state, selector->fault)
                     : tmxi_no_memory(state->error);
}

static bool parse_tiles(const parser *state, const char *text) {
    return check_selector(state,
                          tmxi_selector_parse_tiles(&state->rule->selector, text, state->arena));
}

/* `text` is the part of the rule's text from `offset` on. */
static bool parse_selector(const parser *state, const char *text, size_t offset) {
    size_t column = 1 + tmxi_count_characters(state->rule->text, state->rule->text + offset);
    return check_selector(state,
                          tmxi_selector_parse(&state->rule->selector, text, column, state->arena));
}

/* A filter is a selector of one term. */
static bool set_term(const parser *state, tmxi_term term) {
    tmxi_term *kept = tmxi_arena_allocate(state->arena, sizeof *kept);
    if (!kept) {
        return tmxi_no_memory(state->error);
    }
    *kept = term;
    state->rule->selector = (tmxi_selector){.terms = kept, .count = 1};
    return true;
}

static bool add_key(const parser *state, const char *name, const char *value) {
    return tmxi_property_append(&state->rule->keys, &(tmxi_property){.name = name, .value = value},
                                state->arena) ||
           tmxi_no_memory(state->error);
}

static bool refuse_word(const parser *state, const char *remedy, const char *nearest) {
    char words[200];
    snprintf(words, sizeof words, "%s: the nearest is %s", remedy, nearest);
    return refuse(state, words);
}

static bool parse_sides(const parser *state, const char *text) {
    const char *nearest = NULL;
    return tmxi_sides_read(text ? text : "", &state->rule->sides, &nearest) ||
           refuse_word(state, "make its sides some of top, bottom, left and right, between commas",
                       nearest);
}

static bool refuse_key(const parser *state, const char *name) {
    tmxi_closest keys = {.wanted = name};
    for (tmxi_key key = 0; key < TMXI_KEY_COUNT; key++) {
        tmxi_closest_add(&keys, tmxi_key_name(key), NULL);
    }
    tmxi_closest_add(&keys, "sides", NULL);
    return refuse_word(state,
                       "use the keys friction, restitution, density, sensor, oneway, category, "
                       "mask and sides",
                       tmxi_closest_best(&keys).name);
}

static bool parse_key(const parser *state, char *text) {
    char *value = tmxi_cut_at(strchr(text, '='));
    tmxi_key key = tmxi_key_named(tmxi_trim(text));
    if (tmxi_is_word(text, "sides")) {
        return parse_sides(state, value);
    }
    if (key == TMXI_KEY_COUNT) {
        return refuse_key(state, tmxi_trim(text));
    }
    char spelling[TMXI_NUMBER_SIZE + 1];
    const char *given = value ? tmxi_trim(value) : "true";
    if (!tmxi_key_spell(key, given, spelling)) {
        return TMXI_FAIL_ABOUT(state->error,
                               TMXI_ABOUT(TMXI_BAD_SETTING, .setting = state->rule->setting),
                               "material is \"%.100s\"; make its %s %s", state->rule->text,
                               tmxi_key_name(key), tmxi_key_expects(key));
    }
    return add_key(state, tmxi_key_name(key), given);
}

static bool parse_material(const parser *state, char *text) {
    char *keys = tmxi_cut_at(strchr(text, ';'));
    char *selector = tmxi_cut_at(strchr(text, '='));
    if (!selector || !*tmxi_trim(text)) {
        return refuse(state, "write NAME=SELECTOR and any keys, such as ice=4,5;friction=0.02");
    }
    bool ok = parse_selector(state, selector, (size_t)(selector - text)) &&
              add_key(state, TMXI_MATERIAL_PROPERTY, tmxi_trim(text));
    for (char *next = NULL; ok && keys; keys = next) {
        next = tmxi_cut_at(strchr(keys, ';'));
        ok = !*tmxi_trim(keys) || parse_key(state, keys);
    }
    return ok;
}

static bool parse_shape(const parser *state, char *text) {
    tmxi_object *polygon = &state->rule->polygon;
    const char *points = tmxi_cut_at(strrchr(text, '='));
    *polygon = (tmxi_object){.shape = TMXI_POLYGON, .class_name = "", .template_path = ""};
    bool is_read =
        points && tmxi_points_read(points, state->arena, &polygon->points, &polygon->point_count);
    if (points && !polygon->points) {
        return tmxi_no_memory(state->error);
    }
    return is_read && polygon->point_count >= 3
               ? parse_tiles(state, text)
               : refuse(state, "write TILES= and three points or more, such as 4=0,16 16,0 16,16");
}

static bool parse_group(const parser *state, char *text) {
    tmxi_rule *rule = state->rule;
    rule->name = text;
    rule->value = tmxi_cut_at(strchr(text, ':'));
    bool is_plain = tmxi_same(text, "class") || tmxi_same(text, "tile") || tmxi_same(text, "layer");
    return (rule->value ? tmxi_same(text, "property") && *rule->value : is_plain) ||
           refuse(state, "make it class, tile, layer or property:NAME");
}

bool tmxi_rule_parse(tmxi_rule *rule, tmxi_rule_syntax syntax, tmxi_arena *arena,
                     tmxc_error *error) {
    parser state = {.arena = arena, .rule = rule, .error = error};
    char *copy = tmxi_arena_text(arena, rule->text);
    if (!copy) {
        return tmxi_no_memory(error);
    }
    switch (syntax) {
    case TMXI_SELECTOR_RULE:
        return parse_selector(&state, copy, 0);
    case TMXI_TILES_RULE:
        return parse_tiles(&state, copy);
    case TMXI_MATERIAL_RULE:
        return parse_material(&state, copy);
    case TMXI_SHAPE_RULE:
        return parse_shape(&state, copy);
    case TMXI_GROUP_RULE:
        return parse_group(&state, copy);
    case TMXI_CLASS_RULE:
        return set_term(&state,
                        (tmxi_term){.kind = TMXI_TERM_CLASS, .name = copy, .ignores_case = true});
    case TMXI_PROPERTY_RULE: {
        const char *value = tmxi_cut_at(strchr(copy, '='));
        tmxi_term term = {.kind = TMXI_TERM_TILE_PROPERTY, .name = copy, .value = value};
        return *copy ? set_term(&state, term) : refuse(&state, "write NAME or NAME=VALUE");
    }
    default:
        return true;
    }
}
