/* What is known of a shape, tile, object or layer: its own properties, and those that it inherits.
 */
#ifndef TMXI_EXTRACT_PROPERTY_STACK_H
#define TMXI_EXTRACT_PROPERTY_STACK_H

#include "tiled/files.h"

/* Zero is none. */
typedef struct {
    const char *class_name; /* The first that is not "", or NULL. */
    /* Room for a shape and its object, their templates and classes, a tile and a layer. */
    const tmxi_properties *lists[2 * (TMXI_MAX_TEMPLATES + 2) + 6];
    size_t count;
} tmxi_property_stack;

/* Each adds what counts less than all so far. `properties` may be NULL. */
void tmxi_property_stack_add(tmxi_property_stack *stack, const tmxi_properties *properties);
void tmxi_property_stack_add_all(tmxi_property_stack *stack, const tmxi_property_stack *more);

/* The property that counts most. Within one list, its name in another case is second best. */
const tmxi_property *tmxi_property_stack_find(const tmxi_property_stack *stack, const char *name);

/* The first of the properties solid, collides and collidable that is there and is, or is not, true.
 */
const tmxi_property *tmxi_property_stack_find_mark(const tmxi_property_stack *stack, bool is_true);

#endif
