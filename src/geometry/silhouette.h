/* Polygons around the solid pixels of a tile's art. */
#pragma once

#include "geometry/polygon/shape.h"

/* Each fills an empty `loops` with simple clockwise ones. The runs of pixels are in reading order,
 * and there is at least one. `frame` is the tile's border. */
bool tmxi_silhouette_box(const tmxi_runs *pixels, tmxi_shapes *loops);
bool tmxi_silhouette_hull(const tmxi_runs *pixels, tmxi_bounds frame, double tolerance,
                          tmxi_shapes *loops);

/* A polygon has no holes, so art that has some is cut across at the top of each. */
bool tmxi_silhouette_outline(const tmxi_runs *pixels, tmxi_bounds frame, double tolerance,
                             tmxi_shapes *loops);
