/* A solid tile's shapes and materials, wherever it is placed. */
#pragma once

#include "extract/extractor.h"

typedef struct {
    tmxi_tile_ref tile;
    const tmxi_layer *layer;
    const tmxi_object *object; /* If it is one; else it is in cell 0,0. */
    tmxi_property_stack over;  /* The object's properties, which win over the tile's. */
    tmxi_property_stack under; /* The defaults of the object's class, which do not. */
    uint32_t gid;              /* For its flips. */
    uint32_t building;
} tmxi_placed_tile;

/* Adds the tile's shapes, and sets *tag to TMXI_SHAPED. A tile without any sets it to its material
 * instead, or as an object, adds the rectangle of its image. */
bool tmxi_add_tile_shapes(tmxi_extractor *extractor, const tmxi_placed_tile *placed,
                          tmxi_shapes *shapes, uint32_t *tag);
