/* A long slope as one shape. */
#ifndef TMXI_GEOMETRY_POLYGON_SLOPES_H
#define TMXI_GEOMETRY_POLYGON_SLOPES_H

#include "geometry/layer_shapes.h"

/* Replaces the shapes whose slanted edges go on from each other with shapes in which each such
 * slope is one edge. Those take in whole cells of `runs`, which are erased in `taken`. The lattice
 * is upright. */
bool tmxi_join_slopes(tmxi_shapes *shapes, const tmxi_runs *runs, const tmxi_shape_options *options,
                      tmxi_grid *taken);

#endif
