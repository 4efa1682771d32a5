/* The walkable areas of a level, which are taken out of what blocks beneath them. Each lies on a
 * storey: that of its layer, counted from 1. Storey 0 is the map's own cells. */
#pragma once

#include "geometry/bounds_tree.h"
#include "geometry/polygon/clip.h"
#include "geometry/solids.h"

/* Where a layer lies. */
typedef struct {
    uint32_t storey;
    tmxi_point offset;
} tmxi_floor;

/* Set the first three members, and zero the rest. */
typedef struct {
    const tmxi_solids *solids; /* For the lattice, and the classes of the materials. */
    tmxi_clipper *clipper;
    double metre; /* In pixels. */
    TMXI_ARRAY(struct tmxi_clear_cells) cells;
    tmxi_shapes areas; /* Convex, and on screen. Their `building` is their storey. */
    tmxi_bounds_tree tree;
    uint32_t top;        /* The highest storey that has any. */
    uint64_t work;       /* Once it is over TMXI_MAX_WORK, results are not to be used. */
    tmxi_shapes figures; /* Scratch space. */
} tmxi_clearing;

/* Adds the areas of shapes, and the whole cells of a normalized grid. That may be NULL, and is
 * emptied. */
bool tmxi_clearing_add(tmxi_clearing *clearing, tmxi_floor floor, tmxi_grid *grid,
                       const tmxi_shapes *shapes);

/* Needed after the last of those. */
bool tmxi_clearing_close(tmxi_clearing *clearing);

/* Takes the areas of higher storeys out of one layer: the shapes from `first` on, which were the
 * last to be added, and their normalized grid, which is NULL for an object. Whole cells that are
 * cut become shapes. If it is false, the clipper tells why. */
bool tmxi_clearing_cut(tmxi_clearing *clearing, tmxi_floor floor, tmxi_grid *grid,
                       tmxi_shapes *shapes, size_t first);

void tmxi_clearing_free(tmxi_clearing *clearing);
