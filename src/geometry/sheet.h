/* A sheet: the solid cells that share one pixel offset, and what the stages make of them. Cells of
 * different sheets do not line up, so they never join. */
#ifndef TMXI_GEOMETRY_SHEET_H
#define TMXI_GEOMETRY_SHEET_H

#include "geometry/merge.h"

typedef struct {
    double offset_x, offset_y; /* Pixels. */
    tmxi_grid grid;
    tmxi_runs runs;
    tmxi_buildings buildings;
    tmxi_boxes boxes;
} tmxi_sheet;

typedef TMXI_ARRAY(tmxi_sheet) tmxi_sheets;

/* The sheet with this offset, added if need be. NULL when memory is out. */
tmxi_sheet *tmxi_sheet_at(tmxi_sheets *sheets, double offset_x, double offset_y);

void tmxi_sheets_free(tmxi_sheets *sheets);

#endif
