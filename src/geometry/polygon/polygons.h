/* Filled convex pieces with no seams, in place of whole cells and convex shapes. */
#pragma once

#include "geometry/polygon/areas.h"

/* Adds the cell layer's pieces to result->shapes, fitted to Box2D. What is not cut into pieces goes
 * to `rest`: one-way shapes, circles, lines, and the buildings that are noted as `uncut`. */
bool tmxi_make_polygons(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                        tmxi_layer_shapes *result, tmxi_area *rest);
