/* Pairing the shapes that a layer should have with the generated objects that it has. */
#ifndef TMXI_OUTPUT_MATCH_H
#define TMXI_OUTPUT_MATCH_H

#include "base/table.h"
#include "output/colliders.h"
#include "tiled/map.h"

#define TMXI_BUILDING_PROPERTY "building"
#define TMXI_UNMATCHED SIZE_MAX

typedef struct {
    tmxi_area area; /* In the layer's own pixels. */
    const char *building;
    size_t object; /* An index into the layer's objects, or TMXI_UNMATCHED. */
} tmxi_wanted;

/* The building of a generated object; NULL for a designer's own. */
const char *tmxi_building_of(const tmxi_object *object);

/* What a designer has given a generated object, in words, or NULL. */
const char *tmxi_designers_work(const tmxi_object *object);

/* Sets `object` of each wanted shape, and `matched` of each object. `referred` holds the ids that
 * properties refer to. False when memory is out. */
bool tmxi_match(const tmxi_layer *layer, const tmxi_table *referred, tmxi_wanted *wanted,
                size_t count, bool *matched);

#endif
