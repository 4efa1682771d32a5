/* A material that nobody named is called after what sets it apart, such as "friction=0.1". Unlike a
 * number, that stays the same when the map is edited elsewhere. */
#include "extract/materials.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/quote.h"
#include "base/text.h"
#include "settings/material_keys.h"

/* A material is written on each of its objects. Each filter's chains are a pass over the map. */
enum { MAX_SIGNATURE_SIZE = 4096, MAX_FILTERS = 1000 };

#define LAYOUT_CHARACTERS "\n\r\t"

/* One material in the making. Its functions give false when memory is out. */
typedef struct {
    tmxi_material_index *known;
    const tmxi_map *map;
    const tmxi_material_source *source;
    tmxc_material material;
    tmxi_direction facing;
    TMXI_ARRAY(tmxc_property) properties;
    tmxi_buffer name, signature;
    tmxi_arena scratch;
} builder;

/* `expected` is words for what it should be. Each name and value is reported once. */
static bool warn_of_invalid(builder *state, const tmxi_property *property, const char *expected) {
    uint64_t *count = tmxi_dictionary_slot(&state->known->warned, tmxi_hash_text(0, property->name),
                                           property->value);
    if (count && !(*count)++) {
        tmxi_warn(&state->map->reporter,
                  TMXI_ABOUT(TMXI_BAD_PROPERTY, TMXI_OF(state->source->owner)),
                  "%s has %.100s = %s%.40s%s, which is passed over; to use it, make it %s",
                  state->source->owner.words, property->name,
                  property->is_compound ? "a class or a list" : "\"", property->value,
                  property->is_compound ? "" : "\"", expected);
    }
    return count != NULL;
}

/* XML cannot hold control characters, so with them a map would never be up to date. It can hold
 * those of `kept`. */
static const char *printable(builder *state, const char *text, const char *kept) {
    char *copy = tmxi_arena_text(&state->scratch, text);
    if (copy) {
        tmxi_text_make_printable(copy);
        for (const char *at = strpbrk(text, kept); at; at = strpbrk(at + 1, kept)) {
            copy[at - text] = *at;
        }
    }
    return copy;
}

static bool add_property(builder *state, const char *name, tmxc_value_type type,
                         const char *value) {
    for (size_t i = 0; i < state->properties.count; i++) {
        if (tmxi_same(state->properties.items[i].name, name)) {
            return true;
        }
    }
    tmxc_property property = {.name = printable(state, name, ""),
                              .type = type,
                              .value = printable(state, value, LAYOUT_CHARACTERS)};
    return property.name && property.value && TMXI_PUSH(state->properties, property);
}

static bool hint_at_turned_tile(builder *state) {
    tmxi_owner owner = state->source->owner;
    uint64_t *count = tmxi_dictionary_slot(&state->known->warned, 0, owner.tile);
    if (count && !(*count)++) {
        tmxi_hint(&state->map->reporter, TMXI_ABOUT(TMXI_ONE_WAY_NOT_TURNED, TMXI_OF(owner)),
                  "%s is turned over on layer \"%.200s\", but with oneway = true it still holds "
                  "from above; to turn that with the tile, make it the text \"up\"",
                  owner.words, owner.layer->name);
    }
    return count != NULL;
}

/* A direction turns with its owner. "true" does not: it is up, or what `list` has beside it, as on
 * an object that a designer took over from the generated layer. */
static bool add_one_way(builder *state, const tmxi_properties *list, const char *spelling) {
    const tmxi_material_source *source = state->source;
    const tmxi_property *fixed = tmxi_property_find(list, TMXI_DIRECTION_PROPERTY);
    tmxi_direction given = tmxi_direction_named(spelling);
    bool ok = true;
    if (given < TMXI_DIRECTIONS) {
        state->facing = tmxi_direction_turned(given, &source->turn);
    } else if (fixed && tmxi_direction_named(fixed->value) < TMXI_DIRECTIONS) {
        state->facing = tmxi_direction_named(fixed->value);
    } else if (source->owner.tile && tmxi_direction_turned(TMXI_UP, &source->turn) != TMXI_UP) {
        ok = hint_at_turned_tile(state);
    }
    return ok && add_property(state, tmxi_key_name(TMXI_ONE_WAY), TMXC_VALUE_BOOL, "true") &&
           (state->facing == TMXI_UP ||
            add_property(state, TMXI_DIRECTION_PROPERTY, TMXC_VALUE_STRING,
                         tmxi_direction_name(state->facing)));
}

static bool add_key(builder *state, tmxi_key key) {
    const tmxi_property_stack *stack = &state->source->stack;
    for (size_t i = 0; i < stack->count; i++) {
        const tmxi_property *property = tmxi_find_key(stack->lists[i], tmxi_key_name(key));
        char spelling[TMXI_NUMBER_SIZE + 1];
        if (!property || (!*property->value && !property->is_compound)) {
            continue;
        }
        if (tmxi_key_spell(key, property->value, spelling)) {
            tmxc_value_type type = key >= TMXI_CATEGORY ? TMXC_VALUE_STRING
                                   : key >= TMXI_SENSOR ? TMXC_VALUE_BOOL
                                                        : TMXC_VALUE_NUMBER;
            tmxi_key_apply(key, spelling, &state->material);
            return tmxi_same(spelling, "false") ||
                   (key == TMXI_ONE_WAY ? add_one_way(state, stack->lists[i], spelling)
                                        : add_property(state, tmxi_key_name(key), type, spelling));
        }
        if (!warn_of_invalid(state, property, tmxi_key_expects(key))) {
            return false;
        }
    }
    return true;
}

/* A name is one line. */
static void add_to_name(builder *state, const char *key, const char *value) {
    size_t at = state->name.size;
    tmxi_put_format(&state->name, "%s%s%s%s", state->name.size ? " " : "", key, *key ? "=" : "",
                    value);
    for (; at < state->name.size; at++) {
        if (tmxi_is_space(state->name.data[at])) {
            state->name.data[at] = ' ';
        }
    }
}

static bool add_group(builder *state, const char *key, tmxc_value_type type, const char *value,
                      bool names_key) {
    size_t before = state->properties.count;
    bool ok = !value || add_property(state, key, type, value);
    if (state->properties.count > before) {
        add_to_name(state, names_key ? state->properties.items[before].name : "",
                    state->properties.items[before].value);
    }
    return ok;
}

/* A property whose name means something else on a generated object is called "property:NAME". */
static bool add_property_group(builder *state, const char *name, const tmxi_property *property) {
    static const char *const taken[] = {
        "building", "hole", "materials", "class", "tile", "layer", TMXI_DIRECTION_PROPERTY};
    if (property->is_compound) {
        return warn_of_invalid(state, property, "one plain value");
    }
    char spelling[TMXI_NUMBER_SIZE + 1] = "";
    tmxi_key key = tmxi_key_named(name);
    if (tmxi_same_ignoring_case(name, TMXI_MATERIAL_PROPERTY) ||
        (key < TMXI_KEY_COUNT && tmxi_key_spell(key, property->value, spelling))) {
        return true;
    }
    bool is_taken = key < TMXI_KEY_COUNT;
    for (size_t i = 0; i < TMXI_COUNT(taken); i++) {
        is_taken |= tmxi_same(name, taken[i]);
    }
    const char *value = property->value;
    tmxc_value_type type = TMXC_VALUE_STRING;
    double number = 0;
    if (property->type == TMXI_BOOL) {
        type = TMXC_VALUE_BOOL;
        value = tmxi_property_is_true(property) ? "true" : "false";
    } else if (property->type == TMXI_FLOAT && tmxi_number_read(value, strlen(value), &number)) {
        type = TMXC_VALUE_NUMBER;
        tmxi_number_write(spelling, number);
        value = spelling;
    }
    tmxi_buffer full_name = {0};
    tmxi_put_format(&full_name, "%s%s", is_taken ? "property:" : "", name);
    name = tmxi_arena_take(&state->scratch, &full_name);
    return name && add_group(state, name, type, value, true);
}

static int by_name(const void *one, const void *other) {
    return strcmp(((const tmxi_property *)one)->name, ((const tmxi_property *)other)->name);
}

/* By name, so that the order in which a file has them makes no difference. */
static bool add_every_property(builder *state, bool *has_any) {
    const tmxi_property_stack *stack = &state->source->stack;
    TMXI_ARRAY(tmxi_property) all = {0};
    bool ok = true;
    for (size_t i = 0; i < stack->count; i++) {
        for (const tmxi_property *property = stack->lists[i]->first; ok && property;
             property = property->next) {
            ok = property->is_compound || tmxi_stack_find(stack, property->name) != property ||
                 TMXI_PUSH(all, *property);
        }
    }
    if (all.count) {
        *has_any = true;
        qsort(all.items, all.count, sizeof *all.items, by_name);
    }
    for (size_t i = 0; ok && i < all.count; i++) {
        ok = add_property_group(state, all.items[i].name, &all.items[i]);
    }
    free(all.items);
    return ok;
}

static bool add_groups(builder *state, tmxi_rules groups) {
    const tmxi_material_source *source = state->source;
    bool ok = true;
    for (size_t i = 0; ok && i < groups.count; i++) {
        const tmxi_rule *rule = &groups.items[i];
        if (rule->value && tmxi_same(rule->value, "*")) {
            ok = add_every_property(state, &state->known->has_group[i]);
        } else if (rule->value) {
            const tmxi_property *property = tmxi_stack_find(&source->stack, rule->value);
            state->known->has_group[i] |= property != NULL;
            ok = !property || add_property_group(state, rule->value, property);
        } else if (tmxi_same(rule->name, "layer")) {
            tmxi_buffer path = {0};
            tmxi_layer_path(source->owner.layer, &path);
            ok = add_group(state, "layer", TMXC_VALUE_STRING, tmxi_buffer_text(&path), false) &&
                 !path.failed;
            tmxi_buffer_free(&path);
        } else {
            const char *value =
                tmxi_same(rule->name, "tile") ? source->owner.tile : source->stack.class_name;
            ok = add_group(state, rule->name, TMXC_VALUE_STRING, value, false);
        }
    }
    return ok;
}

/* Works out the name, the properties and the signature. */
static bool describe(builder *state, tmxi_rules groups) {
    const tmxi_property_stack *stack = &state->source->stack;
    bool ok = true;
    for (size_t i = 0; ok && i < stack->count && !state->name.size; i++) {
        const tmxi_property *named = tmxi_find_key(stack->lists[i], TMXI_MATERIAL_PROPERTY);
        tmxi_put_printable(&state->name, named ? named->value : "");
        ok = !named || !named->is_compound || named->custom_type ||
             warn_of_invalid(state, named, "a name");
    }
    for (tmxi_key key = 0; ok && key < TMXI_KEY_COUNT; key++) {
        ok = add_key(state, key);
    }
    ok = ok && add_groups(state, groups);
    bool is_named = state->name.size > 0;
    for (size_t i = 0; ok && i < state->properties.count; i++) {
        const tmxc_property *property = &state->properties.items[i];
        bool is_switch = property->type == TMXC_VALUE_BOOL;
        if (!is_named) {
            add_to_name(state, is_switch ? "" : property->name,
                        is_switch ? property->name : property->value);
        }
        tmxi_put_json_string(&state->signature, property->name);
        (property->type == TMXC_VALUE_STRING ? tmxi_put_json_string : tmxi_put)(&state->signature,
                                                                                property->value);
    }
    tmxi_put(&state->name, state->name.size ? "" : TMXI_DEFAULT_MATERIAL);
    tmxi_put_json_string(&state->signature, tmxi_buffer_text(&state->name));
    tmxi_buffer_text(&state->signature);
    return ok && !state->name.failed && !state->signature.failed;
}

/* Gives the class the number of its filter. */
static bool list_material(tmxi_material_index *known, const tmxi_material *material,
                          tmxi_collision_class behaviour, tmxi_solids *solids) {
    const tmxc_material *data = &material->data;
    uint64_t *filter =
        tmxi_table_slot(&known->filters, tmxi_hash(tmxi_hash(1, data->category) + 1, data->mask));
    if (!filter) {
        return false;
    }
    *filter = *filter ? *filter : known->filters.count;
    behaviour.filter = (uint32_t)*filter - 1;
    return TMXI_PUSH(solids->classes, behaviour) && TMXI_PUSH(solids->materials, *material);
}

static bool add_material(builder *state, tmxi_solids *solids) {
    tmxi_arena *arena = &solids->arena;
    tmxi_material added = {.data = state->material,
                           .signature = tmxi_arena_text(arena, state->signature.data)};
    tmxc_material *data = &added.data;
    tmxc_property *kept = tmxi_arena_allocate(arena, state->properties.count * sizeof *kept);
    data->name = tmxi_arena_take(arena, &state->name);
    data->properties = kept;
    data->property_count = state->properties.count;
    bool ok = kept && data->name && added.signature;
    for (size_t i = 0; ok && i < data->property_count; i++) {
        kept[i] = state->properties.items[i];
        ok = (kept[i].name = tmxi_arena_text(arena, kept[i].name)) &&
             (kept[i].value = tmxi_arena_text(arena, kept[i].value));
    }
    tmxi_collision_class behaviour = {.blocks = !data->one_way && !data->sensor,
                                      .is_one_way = data->one_way,
                                      .is_sensor = data->sensor,
                                      .facing = state->facing};
    return ok && list_material(state->known, &added, behaviour, solids);
}

static bool check_limits(const builder *state, tmxc_error *error) {
    tmxi_owner owner = state->source->owner;
    const tmxi_source *file = &state->map->source;
    if (state->source->stack.is_over_limit) {
        return TMXI_FAIL_ABOUT(
            error,
            TMXI_ABOUT(TMXI_OVER_LIMIT, TMXI_AT(file, owner.layer->span.start), TMXI_OF(owner)),
            "%s inherits properties from more than %zu groups, classes and templates; flatten its "
            "groups",
            owner.words, TMXI_COUNT(state->source->stack.lists));
    }
    if (state->signature.size > MAX_SIGNATURE_SIZE) {
        return TMXI_FAIL_ABOUT(
            error,
            TMXI_ABOUT(TMXI_OVER_LIMIT, TMXI_AT(file, owner.layer->span.start), TMXI_OF(owner)),
            "the material of %s is over the limit of %d bytes; shorten its name, or group by fewer "
            "or shorter properties",
            owner.words, MAX_SIGNATURE_SIZE);
    }
    return state->known->filters.count <= MAX_FILTERS ||
           TMXI_FAIL_ABOUT(
               error,
               TMXI_ABOUT(TMXI_OVER_LIMIT, TMXI_AT(file, owner.layer->span.start), TMXI_OF(owner)),
               "with %s, the map is over the limit of %d pairs of category and mask; let more "
               "things share one",
               owner.words, MAX_FILTERS);
}

bool tmxi_material_of(tmxi_material_index *known, const tmxi_map *map,
                      const tmxi_material_source *source, tmxi_rules groups, tmxi_solids *solids,
                      uint32_t *index, tmxc_error *error) {
    builder state = {
        .known = known, .map = map, .source = source, .material = tmxi_default_material()};
    uint64_t *place = describe(&state, groups)
                          ? tmxi_dictionary_slot(&known->by_signature, 0, state.signature.data)
                          : NULL;
    bool ok =
        place && (*place || (add_material(&state, solids) && (*place = solids->materials.count)));
    *index = ok ? (uint32_t)*place - 1 : 0;
    ok = ok ? check_limits(&state, error) : tmxi_no_memory(error);
    free(state.properties.items);
    tmxi_buffer_free(&state.name);
    tmxi_buffer_free(&state.signature);
    tmxi_arena_free(&state.scratch);
    return ok;
}

bool tmxi_material_adopt(tmxi_material_index *known, const tmxi_map *world,
                         const tmxi_solids *other, size_t number, tmxi_solids *solids,
                         uint32_t *index, tmxc_error *error) {
    const tmxi_material *material = &other->materials.items[number];
    uint64_t *place = tmxi_dictionary_slot(&known->by_signature, 0, material->signature);
    if (!place ||
        (!*place && !list_material(known, material, other->classes.items[number], solids))) {
        return tmxi_no_memory(error);
    }
    *place = *place ? *place : solids->materials.count;
    *index = (uint32_t)*place - 1;
    return known->filters.count <= MAX_FILTERS ||
           TMXI_FAIL(error, TMXI_OVER_LIMIT, world->source.name,
                     "its maps together are over the limit of %d pairs of category and mask; let "
                     "more things share one",
                     MAX_FILTERS);
}

void tmxi_material_index_free(tmxi_material_index *known) {
    tmxi_dictionary_free(&known->by_signature);
    tmxi_table_free(&known->filters);
    tmxi_dictionary_free(&known->warned);
}
