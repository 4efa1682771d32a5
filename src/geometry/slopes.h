/* A long slope as one piece. */
#ifndef TMXI_GEOMETRY_SLOPES_H
#define TMXI_GEOMETRY_SLOPES_H

#include "geometry/shapes.h"

/* Replaces the pieces whose slanted edges go on from each other with pieces in which each such
 * slope is one edge. Those take in whole cells of `runs`, which are erased in `taken`. The lattice
 * is upright. */
bool tmxi_join_slopes(tmxi_pieces *pieces, const tmxi_runs *runs, const tmxi_recipe *recipe,
                      tmxi_grid *taken);

#endif
