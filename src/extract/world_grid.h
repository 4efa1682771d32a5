/* The grid of a stitched world, and where the cells of each map lie on it. */
#pragma once

#include "geometry/solids.h"

/* A map's cells are those of the world `columns` and `rows` further on, moved by `rest`. */
typedef struct {
    bool has_same_cells;   /* In shape and size. If not, the rest is zero. */
    int64_t columns, rows; /* In doubled coordinates, if the lattice is shifted. */
    tmxi_point rest;       /* Less than a cell, and equal for maps that lie on one grid. */
} tmxi_grid_fit;

/* Equal for layouts whose cells have one shape and size. */
uint64_t tmxi_cell_kind(const tmxi_layout *layout);

/* That of an infinite map with the cells of `model`, whose cell 0,0 is at the world's origin. Its
 * stagger index is the one that suits that map at `place`. */
tmxi_layout tmxi_world_layout(const tmxi_layout *model, tmxi_point place);

/* For a map whose pixel 0,0 is at `place`. */
tmxi_grid_fit tmxi_grid_fit_of(const tmxi_layout *world, const tmxi_layout *map, tmxi_point place);

/* The world's cell for one of the map's. False if that is beyond TMXI_MAX_COORDINATE. */
bool tmxi_grid_fit_cell(const tmxi_lattice *world, const tmxi_lattice *map,
                        const tmxi_grid_fit *fit, tmxi_cell *cell);
