#include "settings/rules.h"

#include "base/number.h"
#include "base/text.h"
#include "settings/material_keys.h"
#include "tiled/read/points.h"

typedef struct {
    const char *setting;
    tmxi_arena *arena;
    tmxi_rule *rule;
    tmxc_error *error;
} parser;

static bool refuse(const parser *state, const char *remedy) {
    return TMXI_FAIL_ABOUT(state->error, TMXI_ABOUT(TMXI_BAD_SETTING, .setting = state->setting),
                           "%s is \"%.100s\"; %s", state->setting, state->rule->text, remedy);
}

/* Ends the text at `mark`, which may be NULL, and gives what follows it, or NULL. */
static char *cut_at(char *mark) {
    if (mark) {
        *mark++ = '\0';
    }
    return mark;
}

static char *trim(char *text) {
    size_t size = strlen(text);
    while (size && text[size - 1] == ' ') {
        text[--size] = '\0';
    }
    return text + strspn(text, " ");
}

static bool read_id(const char **text, uint32_t *id) {
    *text += strspn(*text, " ");
    size_t size = strspn(*text, "0123456789");
    double number = 0;
    bool ok = tmxi_number_read(*text, size, &number) && number <= TMXI_GID_MASK;
    *id = ok ? (uint32_t)number : 0;
    *text += size;
    *text += strspn(*text, " ");
    return ok;
}

/* Reads "4" or "4-9", and the comma after it. */
static bool read_range(const char **text, uint32_t *first, uint32_t *last) {
    bool ok = read_id(text, first);
    *last = *first;
    if (ok && **text == '-') {
        ++*text;
        ok = read_id(text, last) && *first <= *last;
    }
    return ok && (!**text || (*(*text)++ == ',' && **text));
}

static bool parse_tiles(const parser *state, char *text) {
    tmxi_rule *rule = state->rule;
    char *ids = cut_at(strrchr(text, ':'));
    rule->tileset = ids ? trim(text) : NULL;
    const char *rest = rule->ids = trim(ids ? ids : text);
    rule->ranges = tmxi_arena_allocate(state->arena, (strlen(rest) / 2 + 1) * sizeof(tmxi_pair));
    if (!rule->ranges) {
        return tmxi_no_memory(state->error);
    }
    uint32_t first = 0;
    uint32_t last = UINT32_MAX;
    bool is_all = tmxi_same(rest, "*");
    bool ok = true;
    do {
        ok = is_all || read_range(&rest, &first, &last);
        rule->ranges[rule->range_count++] = (tmxi_pair){first, last};
    } while (ok && *rest && !is_all);
    if (!tmxi_sort(rule->ranges, rule->range_count, UINT32_MAX)) {
        return tmxi_no_memory(state->error);
    }
    for (tmxi_pair *range = rule->ranges + 1; range < rule->ranges + rule->range_count; range++) {
        range->value = range->value > range[-1].value ? range->value : range[-1].value;
    }
    return ok ||
           refuse(state, "write its tiles as ids, such as 1,4-9; or as TILESET:1,4-9 or TILESET:*");
}

static bool add_key(const parser *state, const char *name, const char *value) {
    return tmxi_property_append(&state->rule->keys, &(tmxi_property){.name = name, .value = value},
                                state->arena) ||
           tmxi_no_memory(state->error);
}

static bool parse_key(const parser *state, char *text) {
    char *value = cut_at(strchr(text, '='));
    tmxi_key key = tmxi_key_named(trim(text));
    if (key == TMXI_KEY_COUNT) {
        return refuse(state,
                      "use the keys friction, restitution, density, sensor, oneway, category "
                      "and mask");
    }
    char spelling[TMXI_NUMBER_SIZE + 1];
    const char *given = value ? trim(value) : "true";
    if (!tmxi_key_spell(key, given, spelling)) {
        return TMXI_FAIL_ABOUT(state->error,
                               TMXI_ABOUT(TMXI_BAD_SETTING, .setting = state->setting),
                               "material is \"%.100s\"; make its %s %s", state->rule->text,
                               tmxi_key_name(key), tmxi_key_expects(key));
    }
    return add_key(state, tmxi_key_name(key), given);
}

static bool parse_material(const parser *state, char *text) {
    char *keys = cut_at(strchr(text, ';'));
    char *tiles = cut_at(strchr(text, '='));
    if (!tiles || !*trim(text)) {
        return refuse(state, "write NAME=TILES and any keys, such as ice=4,5;friction=0.02");
    }
    bool ok = parse_tiles(state, tiles) && add_key(state, TMXI_MATERIAL_PROPERTY, trim(text));
    for (char *next = NULL; ok && keys; keys = next) {
        next = cut_at(strchr(keys, ';'));
        ok = !*trim(keys) || parse_key(state, keys);
    }
    return ok;
}

static bool parse_shape(const parser *state, char *text) {
    tmxi_object *polygon = &state->rule->polygon;
    const char *points = cut_at(strrchr(text, '='));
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
    rule->value = cut_at(strchr(text, ':'));
    bool is_plain = tmxi_same(text, "class") || tmxi_same(text, "tile") || tmxi_same(text, "layer");
    return (rule->value ? tmxi_same(text, "property") && *rule->value : is_plain) ||
           refuse(state, "make it class, tile, layer or property:NAME");
}

bool tmxi_rule_parse(tmxi_rule *rule, tmxi_rule_syntax syntax, const char *setting,
                     tmxi_arena *arena, tmxc_error *error) {
    parser state = {.setting = setting, .arena = arena, .rule = rule, .error = error};
    char *copy = tmxi_arena_text(arena, rule->text);
    if (!copy) {
        return tmxi_no_memory(error);
    }

    rule->name = copy;
    switch (syntax) {
    case TMXI_TILES_RULE:
        return parse_tiles(&state, copy);
    case TMXI_MATERIAL_RULE:
        return parse_material(&state, copy);
    case TMXI_SHAPE_RULE:
        return parse_shape(&state, copy);
    case TMXI_GROUP_RULE:
        return parse_group(&state, copy);
    case TMXI_PROPERTY_RULE:
        rule->value = cut_at(strchr(copy, '='));
        return *copy || refuse(&state, "write NAME or NAME=VALUE");
    default:
        return true;
    }
}

bool tmxi_rule_is_bare(const tmxi_rule *rule) {
    return rule->ids && !rule->tileset && *rule->ids != '*';
}

bool tmxi_rule_has_tiles(const tmxi_rule *rule, const char *tileset, uint32_t first,
                         uint32_t last) {
    if (rule->tileset && !tmxi_text_matches(rule->tileset, tileset, true)) {
        return false;
    }
    size_t after = tmxi_pairs_find(rule->ranges, rule->range_count, (uint64_t)last + 1);
    return after && rule->ranges[after - 1].value >= first;
}

bool tmxi_rule_has_property(const tmxi_rule *rule, const tmxi_property *property) {
    if (!property) {
        return false;
    }
    double number = 0;
    double wanted = 0;
    bool is_number = tmxi_number_read(property->value, strlen(property->value), &number);
    if (!rule->value) {
        return !tmxi_property_is_false(property);
    }
    if (is_number && tmxi_number_read(rule->value, strlen(rule->value), &wanted)) {
        return number == wanted;
    }
    return property->type == TMXI_BOOL ? tmxi_same_ignoring_case(property->value, rule->value)
                                       : tmxi_same(property->value, rule->value);
}
