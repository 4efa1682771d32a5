/* The union of areas that do not overlap, and meet only along the borders of cells. */
#pragma once

#include "geometry/polygon/shape.h"

/* Adds the loops that are left when opposite edges of `rings` cancel. Each has the building of the
 * first ring, and may have corners in a straight line. Where loops touch, each turns around the
 * same solid. With `splits`, one that would touch itself is split there. None of the corners of
 * `rings` may be unused. */
bool tmxi_cancel_edges(const tmxi_shapes *rings, const tmxi_lattice *lattice, bool splits,
                       tmxi_shapes *loops);
