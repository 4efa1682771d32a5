/* Each piece of a solid is fitted to Box2D by itself. If one loses a corner that another piece
 * shares, a crack opens between them. */
#pragma once

#include "geometry/polygon/shape.h"

/* Tells whether tmxi_fit would open a crack between these convex pieces. */
bool tmxi_find_crack(const tmxi_shapes *pieces, double metre, bool *has_crack);
