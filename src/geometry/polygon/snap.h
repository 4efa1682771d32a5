/* Hand-drawn shapes miss the edges of their cells by a little. */
#ifndef TMXI_GEOMETRY_POLYGON_SNAP_H
#define TMXI_GEOMETRY_POLYGON_SNAP_H

#include "geometry/grid/lattice.h"

/* Moves a point onto each edge that is within `reach`: of any cell, or among hexagons, of cell 0,0.
 */
tmxi_point tmxi_snap(const tmxi_lattice *lattice, tmxi_point point, double reach);

#endif
