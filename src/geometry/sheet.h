/* A sheet: the solid cells that share one pixel offset, with their buildings. Cells of different
 * sheets do not line up, so they never join. Objects are a sheet without cells. */
#ifndef TMXI_GEOMETRY_SHEET_H
#define TMXI_GEOMETRY_SHEET_H

#include "geometry/grid.h"
#include "geometry/label.h"
#include "geometry/pieces.h"

#define TMXI_SHAPED                                                                                \
    (TMXI_ERASED - 1) /* The tag of a cell that is not whole, but places pieces.                   \
                       */

typedef struct {
    tmxi_point offset;
    bool holds_objects;
    tmxi_grid grid;     /* Tagged with materials. Labelling empties it. */
    tmxi_pieces pieces; /* Without the offset. */
    tmxi_buildings buildings;
    tmxi_runs cells; /* All of them, in reading order. */
    tmxi_runs whole; /* By material, then in reading order. It may share the memory of `cells`. */
} tmxi_sheet;

typedef TMXI_ARRAY(tmxi_sheet) tmxi_sheets;

/* The sheet of cells with this offset, added if need be. NULL when memory is out. */
tmxi_sheet *tmxi_sheet_at(tmxi_sheets *sheets, tmxi_point offset);

/* Finds the buildings of a settled grid, and gives each run and piece its own. */
bool tmxi_sheet_label(tmxi_sheet *sheet, const tmxi_lattice *lattice, bool diagonal);

/* Fills `runs` from a grid of some of the sheet's cells, as `whole` was filled from all. */
bool tmxi_sheet_runs(const tmxi_sheet *sheet, const tmxi_lattice *lattice, tmxi_grid *grid,
                     tmxi_runs *runs);

void tmxi_sheets_free(tmxi_sheets *sheets);

#endif
