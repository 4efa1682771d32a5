#include "extract/marks.h"

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "extract/inherit.h"
#include "settings/material_keys.h"
#include "tiled/layer_names.h"

static const char *const layer_names[] = {"collision", "collisions", "solid", "collider",
                                          "colliders"};
static const char *const property_names[] = {"solid", "collides", "collidable", "collider"};

enum { RULE_NAMES = 3 }; /* The rules that `auto` tries know only so many of each list. */

/* The place in layer_names of the name that stands before `suffix`, or -1. */
static int place_of_name(const char *name, const char *suffix) {
    for (int i = 0; i < (int)TMXI_COUNT(layer_names); i++) {
        const char *rest = tmxi_after_word(name, layer_names[i]);
        if (rest && tmxi_is_word(rest, suffix)) {
            return i;
        }
    }
    return -1;
}

/* LDtk writes a layer's cells to NAME_values, and its art to NAME. */
void tmxi_read_layer_names(tmxi_sources *sources) {
    bool has_values[TMXI_COUNT(layer_names)] = {false};
    for (size_t i = 0; i < sources->layers.count; i++) {
        tmxi_source_layer *source = &sources->layers.items[i];
        int place = source->layer->kind == TMXI_TILE_LAYER
                        ? place_of_name(source->layer->name, "_values")
                        : -1;
        if (place >= 0) {
            has_values[place] = source->has_marked_name = true;
            source->is_named_solid = place < RULE_NAMES;
        }
    }
    for (size_t i = 0; i < sources->layers.count; i++) {
        tmxi_source_layer *source = &sources->layers.items[i];
        int place = place_of_name(source->layer->name, "");
        if (place >= 0 && !(has_values[place] && source->layer->kind == TMXI_TILE_LAYER)) {
            source->has_marked_name = true;
            source->is_named_solid = tmxi_is_named_solid(source->layer);
        }
    }
}

const tmxi_property *tmxi_find_solid_property(const tmxi_property_stack *stack, bool is_true) {
    for (size_t i = 0; i < RULE_NAMES; i++) {
        const tmxi_property *property = tmxi_stack_find(stack, property_names[i]);
        if (property && tmxi_property_is_true(property) == is_true) {
            return property;
        }
    }
    return NULL;
}

/* Within one list, a property comes before a member, and then true before false. */
static int mark_in(const tmxi_properties *list) {
    int own = 0;
    int of_members = 0;
    for (const tmxi_property *property = list->first; property; property = property->next) {
        int *mark = property->member_name ? &of_members : &own;
        for (size_t i = 0; *mark <= 0 && i < TMXI_COUNT(property_names); i++) {
            if (tmxi_is_word(property->member_name ? property->member_name : property->name,
                             property_names[i])) {
                *mark = tmxi_property_is_true(property)    ? 1
                        : tmxi_property_is_false(property) ? -1
                                                           : *mark;
            }
        }
    }
    return own ? own : of_members;
}

int tmxi_nearest_mark(const tmxi_property_stack *stack) {
    int mark = 0;
    for (size_t i = 0; !mark && i < stack->count; i++) {
        mark = mark_in(stack->lists[i]);
    }
    return mark;
}

/* Marks are offered from the nearest on, so the first stands. */
static void offer(tmxi_decision *decision, int mark, const char *why) {
    if (mark && !decision->why) {
        *decision = (tmxi_decision){.is_solid = mark > 0, .why = why};
    }
}

bool tmxi_mark_layer(tmxi_extractor *state, tmxi_source_layer *source) {
    tmxi_property_stack own = {0};
    tmxi_property_stack groups = {0};
    source->mark = (tmxi_decision){0};
    if (!tmxi_stack_layer(state, source->layer, &own) ||
        !tmxi_stack_layer_and_groups(state, source->layer->group, &groups)) {
        return false;
    }
    offer(&source->mark, tmxi_nearest_mark(&own), "a property of it says so");
    offer(&source->mark, source->has_marked_name, "its name says so");
    offer(&source->mark, tmxi_nearest_mark(&groups), "a property of its group says so");
    return true;
}

bool tmxi_shape_collides(tmxi_extractor *state, const tmxi_thing *part, bool *collides) {
    tmxi_property_stack all = {0};
    if (!tmxi_stack_shape(state, part->shape, &all)) {
        return false;
    }
    *collides =
        tmxi_nearest_mark(&all) >= 0 && !tmxi_is_other_use_class(part->shape->object.class_name);
    if (*collides) {
        return true;
    }
    const tmxi_rule *material = NULL;
    if (!tmxi_find_rule(state, TMXI_MATERIAL, part, &material) ||
        !tmxi_stack_under(state, part, material, &all)) {
        return false;
    }
    for (size_t i = 0; i < all.count; i++) {
        const tmxi_property *sensor = tmxi_find_key(all.lists[i], tmxi_key_name(TMXI_SENSOR));
        char spelling[TMXI_NUMBER_SIZE + 1];
        if (sensor && tmxi_key_spell(TMXI_SENSOR, sensor->value, spelling)) {
            *collides = tmxi_same(spelling, "true");
            break;
        }
    }
    return *collides || tmxi_dictionary_slot(&state->lose_shapes, 0, part->tile->name) ||
           tmxi_no_memory(state->error);
}

bool tmxi_has_collision_shapes(tmxi_extractor *state, const tmxi_layer *layer,
                               const tmxi_tile_ref *tile, bool *has) {
    tmxi_thing thing = {.layer = layer, .tile = tile};
    bool ok = true;
    *has = false;
    for (size_t i = 0; ok && !*has && i < tmxi_count_shapes(&thing); i++) {
        tmxi_instance shape;
        tmxi_thing part;
        ok = tmxi_open_shape(state, &thing, i, &shape, &part) &&
             tmxi_shape_collides(state, &part, has);
    }
    return ok;
}

static void offer_layer(tmxi_decision *mark, const tmxi_source_layer *source) {
    offer(mark, !source->mark.why ? 0 : source->mark.is_solid ? 1 : -1, "its layer says so");
}

bool tmxi_mark_tile(tmxi_extractor *state, const tmxi_source_layer *source,
                    const tmxi_tile_ref *tile, tmxi_decision *mark) {
    tmxi_property_stack own = {0};
    tmxi_property_stack tileset = {0};
    bool has_shapes = false;
    *mark = (tmxi_decision){0};
    if (!tmxi_stack_tile(state, tile->tile, &own) ||
        !tmxi_stack_tileset(state, tile->tileset, &tileset)) {
        return false;
    }
    offer(mark, tmxi_nearest_mark(&own), "a property of it says so");
    offer_layer(mark, source);
    offer(mark, tmxi_nearest_mark(&tileset), "a property of its tileset says so");
    bool ok = mark->why || tmxi_has_collision_shapes(state, source->layer, tile, &has_shapes);
    offer(mark, has_shapes, "it has collision shapes");
    return ok;
}

static bool warn_of_unread(tmxi_extractor *state, const tmxi_source_layer *source, tmxi_code code,
                           const char *path, const char *cause) {
    return source->mark.is_solid || /* Then the object is placed, and that is an error. */
           tmxi_warn_once(&state->map->reporter, &state->warned,
                          TMXI_ABOUT(code, .layer = source->layer->name),
                          "\"%.500s\" cannot be read (%s), so any mark in it is missed on layer "
                          "\"%.200s\"; mend that",
                          tmxi_path_name(path), cause, source->layer->name) ||
           tmxi_no_memory(state->error);
}

/* All that counts after the object's own properties. */
static bool inherit_mark(tmxi_extractor *state, const tmxi_source_layer *source,
                         const tmxi_object *object, tmxi_decision *mark, bool *has_shape) {
    tmxi_instance instance;
    tmxi_tile_ref tile = {0};
    tmxi_property_stack stack = {0};
    bool is_whole = false;
    if (!tmxi_try_instance(state, NULL, object, &instance, &is_whole) ||
        !(is_whole || state->tilesets.is_closed ||
          warn_of_unread(state, source, TMXI_TEMPLATE_UNREADABLE, object->template_path,
                         state->error->message))) {
        return false;
    }
    object = &instance.object;
    instance.properties[0] = NULL;
    *has_shape = object->shape != TMXI_POINT && object->shape != TMXI_TEXT;
    bool is_tile = object->gid & TMXI_GID_MASK;
    if ((is_tile && !tmxi_find_tile(state, instance.entry, object->gid, &tile)) ||
        (tile.failure && !warn_of_unread(state, source, TMXI_TILESET_UNREADABLE, tile.entry->source,
                                         tile.failure))) {
        return false;
    }
    const char *class_name =
        !*object->class_name && tile.tile ? tile.tile->class_name : object->class_name;
    tmxi_property_stack defaults = {0};
    if (!tmxi_stack_object(state, &instance, &stack) ||
        !tmxi_stack_class(state, class_name, TMXI_FOR_OBJECT, &defaults) ||
        !tmxi_stack_tile(state, tile.tile, &stack)) {
        return false;
    }
    tmxi_stack_add_all(&stack, &defaults);
    offer(mark, tmxi_nearest_mark(&stack), "a property of it says so");
    offer(mark, tmxi_is_collision_class(class_name), "its class says so");
    offer_layer(mark, source);
    return mark->why || !is_tile || tmxi_mark_tile(state, source, &tile, mark);
}

bool tmxi_own_mark(tmxi_extractor *state, const tmxi_object *object, int *mark) {
    tmxi_instance alone = {.properties = {&object->properties}, .list_count = 1};
    tmxi_property_stack stack = {0};
    bool ok = tmxi_stack_object(state, &alone, &stack);
    *mark = tmxi_nearest_mark(&stack);
    return ok;
}

/* A level has many objects but few kinds of them, so what a kind inherits is worked out once. */
bool tmxi_is_marked_object(tmxi_extractor *state, const tmxi_source_layer *source,
                           const tmxi_object *object, bool *is_marked) {
    enum { IS_KNOWN = 1, HAS_SHAPE = 2, INHERITS_MARK = 4 };
    uint64_t kind =
        tmxi_hash(tmxi_hash(tmxi_hash(1, (uintptr_t)source) + 1, object->gid) + 1, object->shape);
    uint64_t *known = tmxi_dictionary_slot(
        &state->object_marks, tmxi_hash_text(kind, object->class_name), object->template_path);
    *is_marked = false;
    if (!known) {
        return tmxi_no_memory(state->error);
    }
    if (!*known) {
        tmxi_decision mark = {0};
        bool has_shape = false;
        const char *first_class = state->first_class;
        if (!inherit_mark(state, source, object, &mark, &has_shape)) {
            return false;
        }
        state->first_class =
            first_class; /* Most objects are spawn points and the like: no hint for those. */
        *known = IS_KNOWN | (has_shape ? HAS_SHAPE : 0) | (mark.is_solid ? INHERITS_MARK : 0);
    }
    int own = 0;
    bool ok =
        !object->properties.first || !(*known & HAS_SHAPE) || tmxi_own_mark(state, object, &own);
    *is_marked = (*known & HAS_SHAPE) && (own ? own > 0 : *known & INHERITS_MARK);
    return ok;
}
