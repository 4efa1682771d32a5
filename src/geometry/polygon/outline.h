/* Contour tracing of whole cells. */
#pragma once

#include "geometry/polygon/shape.h"

/* Adds a loop for each outline and hole, with a corner only where it turns or the material changes.
 * With `splits`, no loop touches itself. The runs are in reading order, whatever their materials:
 * single cells for hexagons, and otherwise maximal runs of the unit squares of the lattice's plane.
 */
bool tmxi_outline(const tmxi_runs *runs, const tmxi_lattice *lattice, bool splits,
                  tmxi_shapes *loops);
