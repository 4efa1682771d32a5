/* Whole cells as shapes, on any lattice. The runs are some of the cell layer's `whole`, in its
 * order. */
#pragma once

#include "geometry/layer_shapes.h"

/* Adds convex shapes that cover each cell once for each of its materials. */
bool tmxi_cover_with_shapes(const tmxi_cell_layer *layer, const tmxi_runs *runs,
                            const tmxi_shape_options *options, tmxi_shapes *shapes);

/* Adds the loops around the cells, which are of one area. For polygons a loop may touch itself. */
bool tmxi_cover_with_loops(const tmxi_runs *runs, const tmxi_shape_options *options,
                           tmxi_shapes *loops);
