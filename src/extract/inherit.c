#include "extract/inherit.h"

#include "base/text.h"
#include "settings/material_keys.h"

/* A list is flattened into a copy in which each member of a class-typed property is a property of
 * its own, and the flags of a category or mask are a number. */
typedef struct {
    tmxi_extractor *extractor;
    tmxi_properties *flat;
    size_t member_count;
} flattener;

static bool find_defaults(tmxi_extractor *state, const char *name, tmxi_class_use use,
                          const tmxi_properties **defaults) {
    if (*name && !state->first_class && !tmxi_is_collision_class(name) &&
        !tmxi_is_other_use_class(name)) {
        state->first_class = name;
    }
    return tmxi_class_defaults(&state->classes, name, use, defaults, state->error);
}

/* A blank default is no value, unless it is an empty set of flags. */
static bool add_copy(flattener *state, tmxi_property property, bool is_default) {
    tmxi_extractor *extractor = state->extractor;
    tmxi_key key = tmxi_key_named(property.member_name ? property.member_name : property.name);
    if (property.custom_type && property.type == TMXI_STRING &&
        (key == TMXI_CATEGORY || key == TMXI_MASK)) {
        extractor->first_class =
            extractor->first_class ? extractor->first_class : property.custom_type;
        if (!tmxi_flags_to_bits(&extractor->classes, property.custom_type, &property.value,
                                extractor->error)) {
            return false;
        }
    }
    return (is_default && !*property.value && !property.is_compound) ||
           tmxi_property_append(state->flat, &property, &extractor->arena) ||
           tmxi_no_memory(extractor->error);
}

/* `declared` is what the class around `owner` says of it, or NULL. */
static bool add_members(flattener *state, const tmxi_property *owner, const tmxi_property *declared,
                        int depth) {
    tmxi_extractor *extractor = state->extractor;
    const tmxi_properties *lists[] = {owner->members, declared ? declared->members : NULL, NULL};
    if (!owner->is_compound || depth == TMXI_MAX_MEMBER_DEPTH) {
        return true;
    }
    bool ok = !owner->custom_type ||
              find_defaults(extractor, owner->custom_type, TMXI_FOR_PROPERTY, &lists[2]);
    for (size_t i = 0; i < TMXI_COUNT(lists); i++) {
        for (const tmxi_property *given = lists[i] ? lists[i]->first : NULL; ok && given;
             given = given->next) {
            if (state->member_count++ == (size_t)3 * TMXI_MAX_PROPERTIES) {
                return TMXI_FAIL(extractor->error, TMXI_OVER_LIMIT, extractor->map->source.name,
                                 "property \"%.200s\" is over the limit of %d members and defaults "
                                 "on one thing; remove some",
                                 owner->name, 3 * TMXI_MAX_PROPERTIES);
            }
            const tmxi_property *inner =
                lists[2] ? tmxi_property_find(lists[2], given->name) : NULL;
            tmxi_buffer path = {0};
            tmxi_put_format(&path, "%.1000s.%.1000s", owner->name, given->name);
            tmxi_property member = *given;
            member.name = tmxi_arena_take(&extractor->arena, &path);
            member.member_name = given->name;
            member.custom_type =
                !given->custom_type && inner ? inner->custom_type : given->custom_type;
            ok = member.name ? tmxi_property_find(state->flat, member.name) ||
                                   (add_copy(state, member, i > 0) &&
                                    add_members(state, &member, inner, depth + 1))
                             : tmxi_no_memory(extractor->error);
        }
    }
    return ok;
}

static bool flatten(tmxi_extractor *state, const tmxi_properties *list, bool are_defaults,
                    tmxi_properties **result) {
    flattener work = {.extractor = state,
                      .flat = *result = tmxi_arena_allocate(&state->arena, sizeof *list)};
    bool ok = work.flat || tmxi_no_memory(state->error);
    for (const tmxi_property *property = list->first; ok && property; property = property->next) {
        ok = add_copy(&work, *property, are_defaults);
    }
    for (const tmxi_property *property = list->first; ok && property; property = property->next) {
        ok = add_members(&work, property, NULL, 0);
    }
    return ok;
}

static bool stack_list(tmxi_extractor *state, const tmxi_properties *list, bool are_defaults,
                       tmxi_property_stack *stack) {
    const tmxi_property *typed = list ? list->first : NULL;
    while (typed && !typed->custom_type && !typed->members) {
        typed = typed->next;
    }
    if (typed) {
        /* Lists move as their arrays grow, but their properties do not. */
        uint64_t address = tmxi_table_get(&state->flattened, (uintptr_t)list->first);
        tmxi_properties *flat = NULL;
        memcpy(&flat, &address, sizeof(void *));
        if (!flat && !flatten(state, list, are_defaults, &flat)) {
            return false;
        }
        memcpy(&address, &flat, sizeof(void *));
        if (!tmxi_table_set(&state->flattened, (uintptr_t)list->first, address)) {
            return tmxi_no_memory(state->error);
        }
        list = flat;
    }
    tmxi_stack_add(stack, list);
    return true;
}

static bool stack_defaults(tmxi_extractor *state, const char *name, tmxi_class_use use,
                           tmxi_property_stack *stack) {
    const tmxi_properties *defaults = NULL;
    return find_defaults(state, name, use, &defaults) && stack_list(state, defaults, true, stack);
}

bool tmxi_stack_object(tmxi_extractor *state, const tmxi_instance *instance,
                       tmxi_property_stack *stack) {
    bool ok = true;
    for (size_t i = 0; ok && i < instance->list_count; i++) {
        ok = stack_list(state, instance->properties[i], false, stack);
    }
    return ok;
}

bool tmxi_stack_class(tmxi_extractor *state, const char *name, tmxi_class_use use,
                      tmxi_property_stack *stack) {
    stack->class_name = stack->class_name || !*name ? stack->class_name : name;
    return stack_defaults(state, name, use, stack);
}

bool tmxi_stack_shape(tmxi_extractor *state, const tmxi_instance *shape,
                      tmxi_property_stack *stack) {
    return tmxi_stack_object(state, shape, stack) &&
           tmxi_stack_class(state, shape->object.class_name, TMXI_FOR_OBJECT, stack);
}

bool tmxi_stack_tile(tmxi_extractor *state, const tmxi_tile *tile, tmxi_property_stack *stack) {
    return !tile ||
           (stack_list(state, &tile->properties, false, stack) &&
            stack_list(state, &tile->group_properties, false, stack) &&
            tmxi_stack_class(state, tile->class_name, TMXI_FOR_TILE, stack) &&
            stack_list(state, tile->frame_properties, false, stack) &&
            (!tile->frame_class || stack_defaults(state, tile->frame_class, TMXI_FOR_TILE, stack)));
}

bool tmxi_stack_layer(tmxi_extractor *state, const tmxi_layer *layer, tmxi_property_stack *stack) {
    return stack_list(state, &layer->properties, false, stack) &&
           stack_defaults(state, layer->class_name, TMXI_FOR_LAYER, stack);
}

bool tmxi_stack_layer_and_groups(tmxi_extractor *state, const tmxi_layer *layer,
                                 tmxi_property_stack *stack) {
    bool ok = true;
    for (; ok && layer && !layer->is_generated; layer = layer->group) {
        ok = tmxi_stack_layer(state, layer, stack);
    }
    return ok;
}

bool tmxi_stack_tileset(tmxi_extractor *state, const tmxi_tileset *tileset,
                        tmxi_property_stack *stack) {
    return !tileset || (stack_list(state, &tileset->properties, false, stack) &&
                        stack_defaults(state, tileset->class_name, TMXI_FOR_TILESET, stack));
}

bool tmxi_stack_placed_tile(tmxi_extractor *state, const tmxi_tile_ref *tile,
                            const tmxi_layer *layer, const tmxi_property_stack *defaults,
                            const tmxi_rule *material, tmxi_property_stack *stack) {
    if (tile->tile && !stack_list(state, &tile->tile->properties, false, stack)) {
        return false;
    }
    tmxi_stack_add_all(stack, defaults);
    bool ok = tmxi_stack_tile(state, tile->tile, stack);
    tmxi_stack_add(stack, material ? &material->keys : NULL);
    return ok && tmxi_stack_layer_and_groups(state, layer, stack) &&
           tmxi_stack_tileset(state, tile->tileset, stack);
}
