/* Finds the few cells in which the solids of an area may overlap those of another cell, or a whole
 * cell. Only there does an outline need a general union. */
#pragma once

#include "geometry/polygon/areas.h"

static inline bool tmxi_shape_is_contained(const tmxi_shape *shape) {
    return shape->is_in_cell && !shape->pokes_out;
}

/* Fills `cells` with them, as maximal runs in reading order, unless they are everywhere. */
bool tmxi_find_overlaps(const tmxi_area *area, const tmxi_lattice *lattice, tmxi_runs *cells,
                        bool *is_everywhere);

/* A rectangle of cells that holds all those under the bounds, once they have grown by `margin`. */
tmxi_rect tmxi_cells_under(const tmxi_lattice *lattice, tmxi_bounds bounds, double margin);
