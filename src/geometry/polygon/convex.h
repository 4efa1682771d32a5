/* Convex decomposition of polygons, with or without holes. */
#pragma once

#include "geometry/polygon/clip.h"

/* Adds convex shapes of at most TMXI_MOST_CORNERS that fill `loops`: outer rings of either winding,
 * each before its holes. Corners that Box2D cannot hold are removed from `loops`. If nothing is
 * added, they have no area. `metre` is in pixels. */
bool tmxi_convex_shapes(tmxi_clipper *clipper, tmxi_shapes *loops, double metre, tmxi_shapes *out);
