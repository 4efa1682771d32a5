/* Whole cells as shapes, on any lattice. The runs are some of the sheet's `whole`, in its order. */
#ifndef TMXI_GEOMETRY_COVER_H
#define TMXI_GEOMETRY_COVER_H

#include "geometry/shapes.h"

/* Adds convex pieces that cover each cell once. */
bool tmxi_cover_with_pieces(const tmxi_sheet *sheet, const tmxi_runs *runs,
                            const tmxi_recipe *recipe, tmxi_pieces *pieces);

/* Adds the loops around the cells, for each filter. */
bool tmxi_cover_with_loops(const tmxi_sheet *sheet, const tmxi_runs *runs,
                           const tmxi_recipe *recipe, tmxi_pieces *loops);

#endif
