/* Layers on one sheet: the topmost one's material wins a cell, but a sensor or a one-way shape
 * never displaces one that blocks. */
#ifndef TMXI_GEOMETRY_OVERLAY_H
#define TMXI_GEOMETRY_OVERLAY_H

#include "geometry/sheet.h"

/* Lays a layer over the sheet: its settled grid, which is emptied, and the sheet's pieces from
 * `first` on. */
bool tmxi_sheet_overlay(tmxi_sheet *sheet, tmxi_grid *layer, size_t first, const tmxi_role *roles);

/* Needed after the last layer. */
bool tmxi_sheet_settle(tmxi_sheet *sheet, const tmxi_role *roles);

#endif
