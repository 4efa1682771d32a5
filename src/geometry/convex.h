/* From any polygon to convex pieces. */
#ifndef TMXI_GEOMETRY_CONVEX_H
#define TMXI_GEOMETRY_CONVEX_H

#include "geometry/clip.h"

/* Adds convex pieces of at most TMXI_MOST_CORNERS that fill `loops`: outer ones, wound either way,
 * each before its holes. The loops lose the corners that are within `slack` of a straight line. If
 * nothing is added, they have no area, or GEOS gave up. */
bool tmxi_convex_pieces(tmxi_clipper *clipper, tmxi_pieces *loops, double slack, tmxi_pieces *out);

#endif
