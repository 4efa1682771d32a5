/* Marks: the names, properties, classes and shapes by which a map says that something collides. */
#pragma once

#include "extract/match.h"

/* Sets each layer's `is_named_solid` and `has_marked_name`. */
void tmxi_read_layer_names(tmxi_sources *sources);

/* What the rules `layers` and `property` go by: the first of the properties solid, collides and
 * collidable that is true, or with `is_true` false, that is not. Or NULL. */
const tmxi_property *tmxi_find_solid_property(const tmxi_property_stack *stack, bool is_true);

/* What the nearest mark in a stack says: 1 for true, -1 for false, and 0 if there is none. */
int tmxi_nearest_mark(const tmxi_property_stack *stack);

/* The same, of the properties that an object has itself. */
bool tmxi_own_mark(tmxi_extractor *state, const tmxi_object *object, int *mark);

/* Each finds the nearest mark; its `why` is NULL if there is none. The first sets the layer's
 * `mark`, which the others use. */
bool tmxi_mark_layer(tmxi_extractor *state, tmxi_source_layer *source);
bool tmxi_mark_tile(tmxi_extractor *state, const tmxi_source_layer *source,
                    const tmxi_tile_ref *tile, tmxi_decision *mark);

/* A point or a text is never marked, for it has no shape. */
bool tmxi_is_marked_object(tmxi_extractor *state, const tmxi_source_layer *source,
                           const tmxi_object *object, bool *is_marked);

/* Whether a tile's shape is for collision, and not for navigation or light. The tile is noted if it
 * is not. */
bool tmxi_shape_collides(tmxi_extractor *state, const tmxi_thing *part, bool *collides);

/* Whether any of the tile's shapes is. */
bool tmxi_has_collision_shapes(tmxi_extractor *state, const tmxi_layer *layer,
                               const tmxi_tile_ref *tile, bool *has);
