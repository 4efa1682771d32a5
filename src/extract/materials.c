/* A material that nobody named is called after what sets it apart, such as "friction=0.1". Unlike a
 * number, that stays the same when the map is edited elsewhere. */
#include "extract/materials.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/quote.h"
#include "base/text.h"

typedef struct {
    tmxi_materials *materials;
    const tmxi_map *map;
    const tmxi_material_source *source;
    TMXI_ARRAY(tmxi_property_change) properties;
    tmxi_buffer name, signature;
    tmxi_arena scratch;
} maker;

/* `wanted` is words for what it should be. Each name and value is told of once. */
static bool warn_of_unfit(maker *state, const tmxi_property *property, const char *wanted) {
    uint64_t *count =
        tmxi_table_place(&state->materials->warned,
                         tmxi_hash_text(tmxi_hash_text(0, property->name), property->value));
    if (count && !(*count)++) {
        tmxi_warn(&state->map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT),
                  "%s has %.100s = %s%.40s%s, which is passed over; to use it, make it %s",
                  state->source->owner, property->name,
                  property->is_compound ? "a class or a list" : "\"", property->value,
                  property->is_compound ? "" : "\"", wanted);
    }
    return count != NULL;
}

/* XML cannot hold control characters, so with them a map would never be up to date. */
static const char *printable(maker *state, const char *text) {
    char *copy = tmxi_arena_text(&state->scratch, text);
    if (copy) {
        tmxi_text_make_printable(copy);
    }
    return copy;
}

static bool add_property(maker *state, const char *name, tmxi_value_type type, const char *value) {
    tmxi_property_change property = {
        .name = printable(state, name), .type = type, .value = printable(state, value)};
    for (size_t i = 0; i < state->properties.count; i++) {
        if (tmxi_same(state->properties.items[i].name, name)) {
            return true;
        }
    }
    return property.name && property.value && TMXI_PUSH(state->properties, property);
}

static bool add_key(maker *state, tmxi_key key) {
    const tmxi_property_stack *stack = &state->source->stack;
    for (size_t i = 0; i < stack->count; i++) {
        const tmxi_property *property = tmxi_property_stack_find(
            &(tmxi_property_stack){.class_name = NULL, .lists = {stack->lists[i]}, .count = 1},
            tmxi_key_name(key));
        char spelling[TMXI_NUMBER_SIZE + 1];
        if (!property || (!*property->value && !property->is_compound)) {
            continue;
        }
        if (tmxi_key_spell(key, property->value, spelling)) {
            tmxi_value_type type = key >= TMXI_CATEGORY ? TMXI_STRING
                                   : key >= TMXI_SENSOR ? TMXI_BOOL
                                                        : TMXI_FLOAT;
            return tmxi_same(spelling, "false") ||
                   add_property(state, tmxi_key_name(key), type, spelling);
        }
        if (!warn_of_unfit(state, property, tmxi_key_wants(key))) {
            return false;
        }
    }
    return true;
}

static void add_to_name(maker *state, const char *key, const char *value) {
    tmxi_put_format(&state->name, "%s%s%s%s", state->name.size ? " " : "", key, *key ? "=" : "",
                    value);
}

static bool add_group(maker *state, const char *key, tmxi_value_type type, const char *value,
                      bool names_key) {
    size_t before = state->properties.count;
    bool ok = !value || add_property(state, key, type, value);
    if (state->properties.count > before) {
        add_to_name(state, names_key ? state->properties.items[before].name : "",
                    state->properties.items[before].value);
    }
    return ok;
}

/* A property that has the name of something else on a generated object is told apart from it. */
static bool add_property_group(maker *state, tmxi_rule *rule) {
    static const char *const taken[] = {"building", "hole", "materials", "class", "tile", "layer"};
    const tmxi_property *property = tmxi_property_stack_find(&state->source->stack, rule->value);
    rule->has_matched |= property != NULL;
    if (property && property->is_compound) {
        return warn_of_unfit(state, property, "one plain value");
    }
    if (!property || tmxi_same_ignoring_case(rule->value, TMXI_MATERIAL_PROPERTY)) {
        return true;
    }
    char spelling[TMXI_NUMBER_SIZE + 1] = "";
    tmxi_key known = tmxi_key_named(rule->value);
    if (known < TMXI_KEY_COUNT && tmxi_key_spell(known, property->value, spelling)) {
        return true;
    }
    bool is_taken = known < TMXI_KEY_COUNT;
    for (size_t i = 0; i < TMXI_COUNT(taken); i++) {
        is_taken |= tmxi_same(rule->value, taken[i]);
    }
    const char *value = property->value;
    tmxi_value_type type = TMXI_STRING;
    double number = 0;
    if (property->type == TMXI_BOOL) {
        type = TMXI_BOOL;
        value = tmxi_property_is_true(property) ? "true" : "false";
    } else if (property->type == TMXI_FLOAT && tmxi_number_read(value, strlen(value), &number)) {
        type = TMXI_FLOAT;
        tmxi_number_write(spelling, number);
        value = spelling;
    }
    return add_group(state, is_taken ? rule->text : rule->value, type, value, true);
}

static bool add_groups(maker *state, tmxi_rules groups) {
    const tmxi_material_source *source = state->source;
    bool ok = true;
    for (size_t i = 0; ok && i < groups.count; i++) {
        tmxi_rule *rule = &groups.items[i];
        if (rule->value) {
            ok = add_property_group(state, rule);
        } else if (tmxi_same(rule->name, "layer")) {
            tmxi_buffer path = {0};
            tmxi_layer_path(source->layer, &path);
            ok = add_group(state, "layer", TMXI_STRING, tmxi_buffer_text(&path), false) &&
                 !path.failed;
            tmxi_buffer_free(&path);
        } else {
            bool is_tile = tmxi_same(rule->name, "tile");
            ok = add_group(state, rule->name, TMXI_STRING,
                           is_tile ? source->tile : source->stack.class_name, false);
        }
    }
    return ok;
}

static bool describe(maker *state, tmxi_rules groups) {
    const tmxi_property_stack *stack = &state->source->stack;
    for (size_t i = 0; i < stack->count && !state->name.size; i++) {
        const tmxi_property *named = tmxi_property_stack_find(
            &(tmxi_property_stack){.class_name = NULL, .lists = {stack->lists[i]}, .count = 1},
            TMXI_MATERIAL_PROPERTY);
        tmxi_put_printable(&state->name, named ? named->value : "");
        if (named && named->is_compound && !warn_of_unfit(state, named, "a name")) {
            return false;
        }
    }
    for (tmxi_key key = 0; key < TMXI_KEY_COUNT; key++) {
        if (!add_key(state, key)) {
            return false;
        }
    }
    if (!add_groups(state, groups)) {
        return false;
    }
    bool is_named = state->name.size > 0;
    for (size_t i = 0; i < state->properties.count; i++) {
        const tmxi_property_change *property = &state->properties.items[i];
        bool is_switch = property->type == TMXI_BOOL;
        if (!is_named) {
            add_to_name(state, is_switch ? "" : property->name,
                        is_switch ? property->name : property->value);
        }
        tmxi_put_json_string(&state->signature, property->name);
        tmxi_put_json_value(&state->signature, property);
    }
    tmxi_put(&state->name, state->name.size ? "" : TMXI_DEFAULT_MATERIAL);
    tmxi_put_json_string(&state->signature, tmxi_buffer_text(&state->name));
    tmxi_buffer_text(&state->signature);
    return !state->name.failed && !state->signature.failed;
}

static bool add_collision_class(tmxi_materials *materials, const tmxi_material *material) {
    uint64_t hash = tmxi_hash(tmxi_hash(1, tmxi_material_bits(material, TMXI_CATEGORY)) + 1,
                              tmxi_material_bits(material, TMXI_MASK));
    uint64_t *filter = tmxi_table_place(&materials->by_filter, hash);
    if (!filter) {
        return false;
    }
    *filter = *filter ? *filter : materials->by_filter.count;
    bool is_one_way = material->keys[TMXI_ONE_WAY] != NULL;
    tmxi_collision_class class = {.blocks = !is_one_way && !material->keys[TMXI_SENSOR],
                                  .is_one_way = is_one_way,
                                  .filter = (uint32_t)*filter - 1};
    return TMXI_PUSH(materials->classes, class);
}

static bool add_material(maker *state) {
    tmxi_arena *arena = &state->materials->arena;
    size_t count = state->properties.count;
    tmxi_property_change *kept = tmxi_arena_allocate(arena, count * sizeof *kept);
    tmxi_material material = {.name = tmxi_arena_take(arena, &state->name),
                              .properties = {.items = kept, .count = count},
                              .signature = tmxi_arena_take(arena, &state->signature)};
    bool ok = kept && material.name && material.signature;
    for (size_t i = 0; ok && i < count; i++) {
        const tmxi_property_change *property = &state->properties.items[i];
        kept[i] = (tmxi_property_change){.name = tmxi_arena_text(arena, property->name),
                                         .type = property->type,
                                         .value = tmxi_arena_text(arena, property->value)};
        tmxi_key key = tmxi_key_named(property->name);
        if (key < TMXI_KEY_COUNT) {
            material.keys[key] = kept[i].value;
        }
        ok = kept[i].name && kept[i].value;
    }
    return ok && add_collision_class(state->materials, &material) &&
           TMXI_PUSH(state->materials->list, material);
}

static bool find_or_add(maker *state, uint32_t *index) {
    tmxi_materials *materials = state->materials;
    const char *signature = tmxi_buffer_text(&state->signature);
    uint64_t hash = tmxi_hash_text(0, signature);
    for (uint64_t found; (found = tmxi_table_get(&materials->by_signature, hash)); hash++) {
        *index = (uint32_t)found - 1;
        if (tmxi_same(materials->list.items[*index].signature, signature)) {
            return true;
        }
    }
    *index = (uint32_t)materials->list.count;
    uint64_t *place = add_material(state) ? tmxi_table_place(&materials->by_signature, hash) : NULL;
    return place && (*place = materials->list.count);
}

bool tmxi_material_of(tmxi_materials *materials, const tmxi_map *map,
                      const tmxi_material_source *source, tmxi_rules groups, uint32_t *index) {
    maker state = {.materials = materials, .map = map, .source = source};
    bool ok = describe(&state, groups) && find_or_add(&state, index);
    free(state.properties.items);
    tmxi_buffer_free(&state.name);
    tmxi_buffer_free(&state.signature);
    tmxi_arena_free(&state.scratch);
    return ok;
}

void tmxi_materials_free(tmxi_materials *materials) {
    free(materials->list.items);
    free(materials->classes.items);
    tmxi_table_free(&materials->by_signature);
    tmxi_table_free(&materials->by_filter);
    tmxi_table_free(&materials->warned);
    tmxi_arena_free(&materials->arena);
    *materials = (tmxi_materials){0};
}
