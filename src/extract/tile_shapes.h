/* A solid tile's shapes and materials, wherever it is placed. */
#ifndef TMXI_EXTRACT_TILE_SHAPES_H
#define TMXI_EXTRACT_TILE_SHAPES_H

#include "extract/scene.h"

typedef struct {
    tmxi_tile_ref tile;
    const tmxi_layer *layer;
    const tmxi_object *object; /* If it is one; else it is in cell 0,0. */
    tmxi_property_stack over;  /* The object's, which count more than the tile's. */
    tmxi_property_stack under; /* The defaults of its class, which count less. */
    uint32_t gid;              /* For its flips. */
    uint32_t building;
} tmxi_placed_tile;

/* Adds the tile's shapes. One that has none sets *plain to its material, or else that is
 * TMXI_SHAPED; as an object, it adds the rectangle of its image. */
bool tmxi_add_tile_shapes(tmxi_scene *scene, const tmxi_placed_tile *placed, tmxi_shapes *shapes,
                          uint32_t *plain);

/* Adds an object's own properties and those of its templates, but not its class. */
void tmxi_property_stack_add_instance(tmxi_property_stack *stack, const tmxi_instance *instance);

#endif
