/* Merges a slope that spans several tiles into one shape. */
#pragma once

#include "geometry/layer_shapes.h"

/* Replaces shapes whose slanted edges continue each other with shapes in which each such slope is
 * one edge. They absorb whole cells of `runs`, which are painted with their material in `taken`.
 * The lattice must be upright. Slopes that cannot be joined stay as they are, and are noted in
 * `unjoined`. */
bool tmxi_join_slopes(const tmxi_cell_layer *layer, tmxi_shapes *shapes, const tmxi_runs *runs,
                      const tmxi_shape_options *options, tmxi_grid *taken, tmxi_issue *unjoined);
