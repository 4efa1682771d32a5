/* A solid tile's shapes and materials, wherever it is placed. */
#ifndef TMXI_SOLID_TILE_SHAPES_H
#define TMXI_SOLID_TILE_SHAPES_H

#include "solid/scene.h"

typedef struct {
    tmxi_tile_ref tile;
    const tmxi_layer *layer;
    const tmxi_object *object; /* If it is one; else it is in cell 0,0. */
    tmxi_traits over;          /* The object's, which count more than the tile's. */
    tmxi_traits under;         /* The defaults of its class, which count less. */
    uint32_t gid;              /* For its flips. */
    uint32_t building;
} tmxi_placed_tile;

/* Adds the tile's shapes. One that has none sets *plain to its material, or else that is
 * TMXI_SHAPED; as an object, it adds the rectangle of its image. */
bool tmxi_draw_tile(tmxi_scene *scene, const tmxi_placed_tile *placed, tmxi_pieces *pieces,
                    uint32_t *plain);

/* Adds an object's own properties and those of its templates, but not its class. */
void tmxi_traits_add_instance(tmxi_traits *traits, const tmxi_instance *instance);

#endif
