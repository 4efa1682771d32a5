/* The properties of a shape, tile, object or layer, with those that it inherits: a stack of lists,
 * in which the earlier ones win. */
#pragma once

#include "tiled/files.h"

/* Zero is the empty stack. */
typedef struct {
    const char *class_name; /* The first that is not "", or NULL. */
    /* Room for a shape and its object, their templates and classes, a tile and a layer. */
    const tmxi_properties *lists[2 * (TMXI_MAX_TEMPLATES + 2) + 6];
    size_t count;
} tmxi_property_stack;

/* Each adds to the bottom. `properties` may be NULL. Of an object it adds the properties of its own
 * and of its templates, but not of its class. */
void tmxi_stack_add(tmxi_property_stack *stack, const tmxi_properties *properties);
void tmxi_stack_add_all(tmxi_property_stack *stack, const tmxi_property_stack *more);
void tmxi_stack_add_object(tmxi_property_stack *stack, const tmxi_instance *instance);

/* The property of this name, or else of this name in another case; or NULL. */
const tmxi_property *tmxi_property_in_any_case(const tmxi_properties *list, const char *name);
const tmxi_property *tmxi_stack_find(const tmxi_property_stack *stack, const char *name);

/* The first of the properties solid, collides and collidable that has this truth value, or NULL. */
const tmxi_property *tmxi_stack_find_mark(const tmxi_property_stack *stack, bool is_true);
