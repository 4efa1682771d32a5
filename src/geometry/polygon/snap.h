/* Snapping, for hand-drawn shapes that miss the edges of their cells by a little. */
#pragma once

#include "geometry/grid/lattice.h"

/* Moves a point onto each cell edge within `reach` pixels. For hexagons, only cell 0,0 counts. */
tmxi_point tmxi_snap(const tmxi_lattice *lattice, tmxi_point point, double reach);
