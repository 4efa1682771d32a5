/* What is known of a shape, tile, object or layer: its own properties, and those that it inherits.
 */
#ifndef TMXI_SOLID_TRAITS_H
#define TMXI_SOLID_TRAITS_H

#include "tiled/files.h"

/* Zero is none. */
typedef struct {
    const char *class_name; /* The first that is not "", or NULL. */
    /* Room for a shape and its object, their templates and classes, a tile and a layer. */
    const tmxi_properties *lists[2 * (TMXI_MAX_TEMPLATES + 2) + 6];
    size_t count;
} tmxi_traits;

/* Each adds what counts less than all so far. `properties` may be NULL. */
void tmxi_traits_add(tmxi_traits *traits, const tmxi_properties *properties);
void tmxi_traits_add_all(tmxi_traits *traits, const tmxi_traits *more);

/* The property that counts most. Within one list, its name in another case is second best. */
const tmxi_property *tmxi_traits_find(const tmxi_traits *traits, const char *name);

/* The first of the properties solid, collides and collidable that is there and is, or is not, true.
 */
const tmxi_property *tmxi_traits_say_solid(const tmxi_traits *traits, bool is_true);

#endif
