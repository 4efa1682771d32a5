/* Outlines in place of the filled shapes that block. */
#ifndef TMXI_GEOMETRY_CHAINS_H
#define TMXI_GEOMETRY_CHAINS_H

#include "geometry/shapes.h"

/* Adds the sheet's loops to shapes->pieces. What is to stay as it is goes to `runs` and `pieces`:
 * sensors, one-way shapes, circles and lines. */
bool tmxi_make_chains(const tmxi_sheet *sheet, const tmxi_recipe *recipe, tmxi_shapes *shapes,
                      tmxi_runs *runs, tmxi_pieces *pieces);

#endif
