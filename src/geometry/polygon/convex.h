/* From any polygon to convex shapes. */
#ifndef TMXI_GEOMETRY_POLYGON_CONVEX_H
#define TMXI_GEOMETRY_POLYGON_CONVEX_H

#include "geometry/polygon/clip.h"

/* Adds convex shapes of at most TMXI_MOST_CORNERS that fill `loops`: outer ones, wound either way,
 * each before its holes. The loops lose the corners that are within `slack` of a straight line. If
 * nothing is added, they have no area, or GEOS gave up. */
bool tmxi_convex_shapes(tmxi_clipper *clipper, tmxi_shapes *loops, double slack, tmxi_shapes *out);

#endif
