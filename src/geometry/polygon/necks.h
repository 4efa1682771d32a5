/* A neck is where two corners of an outline face each other across the solid, closer than Box2D
 * allows. The piece between them would be dropped, and leave a crack. */
#pragma once

#include "geometry/polygon/shape.h"

/* Finds the necks among the sides of the pieces from `first` on that are shorter than `gap`. If
 * there are any, it fills `pinched` with the loops in which the two corners of each are one. */
bool tmxi_pinch_necks(const tmxi_shapes *loops, const tmxi_shapes *pieces, size_t first, double gap,
                      const tmxi_lattice *lattice, tmxi_shapes *pinched);
