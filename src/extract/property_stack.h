/* The properties of a shape, tile, object or layer, with those that it inherits: a stack of lists,
 * in which the earlier ones win. */
#pragma once

#include "tiled/files.h"

/* Zero is the empty stack. */
typedef struct {
    const char *class_name;           /* The first that is not "", or NULL. */
    const tmxi_properties *lists[40]; /* None is empty. */
    size_t count;
    bool is_over_limit;
} tmxi_property_stack;

/* Each adds to the bottom. `properties` may be NULL. */
void tmxi_stack_add(tmxi_property_stack *stack, const tmxi_properties *properties);
void tmxi_stack_add_all(tmxi_property_stack *stack, const tmxi_property_stack *more);

/* The first property of this name, or else of this name in another case; or NULL. A member of a
 * class-typed property is found by its path, such as "body.friction". */
const tmxi_property *tmxi_stack_find(const tmxi_property_stack *stack, const char *name);

/* For a name that means something to tmxcollider, such as "friction": the property of that name, or
 * else the first member that has it; or NULL. */
const tmxi_property *tmxi_find_key(const tmxi_properties *list, const char *name);

/* The classes that mean something without a project: one that marks an object as colliding, and one
 * that says that a tile's shape is for navigation or light. */
bool tmxi_is_collision_class(const char *name);
bool tmxi_is_other_use_class(const char *name);
