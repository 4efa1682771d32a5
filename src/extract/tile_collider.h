/* What a tile leaves in each cell that it is painted in. That is worked out once, for cell 0,0. */
#ifndef TMXI_EXTRACT_TILE_COLLIDER_H
#define TMXI_EXTRACT_TILE_COLLIDER_H

#include "extract/scene.h"
#include "geometry/cell_layer.h"

typedef struct {
    uint32_t whole; /* The material of the whole cell; TMXI_SHAPED; or TMXI_ERASED for nothing. */
    size_t first, count; /* Its other shapes. */
    uint64_t corners;    /* Of those. */
} tmxi_tile_collider;

/* `gid` has the flips. The tile collider's shapes are added to `shapes`. */
bool tmxi_tile_collider_make(tmxi_scene *scene, const tmxi_layer *layer, const tmxi_tile_ref *tile,
                             uint32_t gid, tmxi_shapes *shapes, tmxi_tile_collider *collider);

/* Adds the tile collider's shapes, moved to a cell. False when memory is out. */
bool tmxi_tile_collider_place(const tmxi_lattice *lattice, const tmxi_shapes *shapes,
                              const tmxi_tile_collider *collider, tmxi_cell cell,
                              tmxi_shapes *placed);

#endif
