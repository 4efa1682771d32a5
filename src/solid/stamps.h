/* What a tile leaves in each cell that it is painted in. That is worked out once, for cell 0,0. */
#ifndef TMXI_SOLID_STAMPS_H
#define TMXI_SOLID_STAMPS_H

#include "geometry/sheet.h"
#include "solid/scene.h"

typedef struct {
    uint32_t whole; /* The material of the whole cell; TMXI_SHAPED; or TMXI_ERASED for nothing. */
    size_t first, count; /* Its other pieces. */
    uint64_t corners;    /* Of those. */
} tmxi_stamp;

/* `gid` has the flips. The stamp's pieces are added to `pieces`. */
bool tmxi_stamp_make(tmxi_scene *scene, const tmxi_layer *layer, const tmxi_tile_ref *tile,
                     uint32_t gid, tmxi_pieces *pieces, tmxi_stamp *stamp);

/* Adds the stamp's pieces, moved to a cell. False when memory is out. */
bool tmxi_stamp_place(const tmxi_lattice *lattice, const tmxi_pieces *pieces,
                      const tmxi_stamp *stamp, tmxi_cell cell, tmxi_pieces *placed);

#endif
