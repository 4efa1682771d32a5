/* One polygon or polyline, as an array of corners. Functions that drop corners work in place, and
 * return how many are left. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/plane.h"

/* Pixels. A corner this close to a line is on it: Tiled keeps six digits of each coordinate. */
#define TMXI_FLAT 1e-3

/* Pixels. Shapes that are this close touch: Tiled may keep only two decimals of a coordinate. */
#define TMXI_TOUCHING (1.0 / 64)

typedef struct {
    tmxi_point at;
    uint32_t material; /* Of the segment that starts here. */
} tmxi_corner;

/* Signed area: positive if the ring runs clockwise on screen, as every solid outline does. */
double tmxi_ring_area(const tmxi_corner *corners, size_t count);

/* The corner at which the longest side starts; of several, the first. */
size_t tmxi_ring_longest_side(const tmxi_corner *corners, size_t count);

/* The signed distance of `corner` from the line between its neighbours; negative if concave. */
double tmxi_ring_bulge(tmxi_point before, tmxi_point corner, tmxi_point after);

/* How far a point is inside a clockwise convex ring; negative if it is outside. */
double tmxi_ring_depth(const tmxi_corner *corners, size_t count, tmxi_point point);

/* The point of a segment that is nearest to `point`. */
tmxi_point tmxi_nearest_on(tmxi_point from, tmxi_point to, tmxi_point point);

/* Whether a ring runs clockwise once, and has no concave corner. */
bool tmxi_ring_is_convex(const tmxi_corner *corners, size_t count);

bool tmxi_ring_is_upright_box(const tmxi_corner *corners, size_t count);

tmxi_bounds tmxi_ring_bounds(const tmxi_corner *corners, size_t count);

/* Reverses the winding. Each segment keeps its material, and a closed ring its first corner. */
void tmxi_ring_reverse(tmxi_corner *corners, size_t count, bool is_closed);

/* Rotates a closed ring so that it starts at its topmost, then leftmost, corner. */
void tmxi_ring_start_at_top(tmxi_corner *corners, size_t count);

/* Simplifies: drops the corners within `slack` of the segment that replaces them, unless the
 * material changes there. */
size_t tmxi_ring_simplify(tmxi_corner *corners, size_t count, bool is_closed, double slack);

/* Drops corners until no segment is shorter than `least`. */
size_t tmxi_ring_weld(tmxi_corner *corners, size_t count, bool is_closed, double least);
