/* Chain loops in place of the filled shapes that block. */
#pragma once

#include "geometry/polygon/areas.h"

/* Adds the cell layer's loops to result->shapes, fitted to Box2D. What is not turned into loops
 * goes to `rest`: sensors, one-way shapes, circles and lines. */
bool tmxi_make_chains(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                      tmxi_layer_shapes *result, tmxi_area *rest);
