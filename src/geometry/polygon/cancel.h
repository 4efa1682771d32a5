/* The union of areas that do not overlap, and meet only along the borders of cells. */
#pragma once

#include "geometry/polygon/shape.h"

/* Adds the loops that are left when opposite edges of `count` rings cancel. Each has the building
 * of the first ring, and may have corners in a straight line. Where loops touch, each turns around
 * the same solid. With `splits`, one that would touch itself is split there. */
bool tmxi_cancel_edges(const tmxi_shapes *shapes, const tmxi_shape *rings, size_t count,
                       const tmxi_lattice *lattice, bool splits, tmxi_shapes *loops);
