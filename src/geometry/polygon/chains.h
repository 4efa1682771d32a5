/* Chain loops in place of the filled shapes that block. */
#pragma once

#include "geometry/layer_shapes.h"

/* Adds the cell layer's loops to result->shapes. What is not turned into loops goes to `runs` and
 * `shapes`: sensors, one-way shapes, circles and lines. */
bool tmxi_make_chains(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                      tmxi_layer_shapes *result, tmxi_runs *runs, tmxi_shapes *shapes);
