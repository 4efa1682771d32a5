/* Cells that are each a building of their own. They move to cell layers of their own, in which no
 * two share a side, so that nothing after this needs to keep them apart. */
#pragma once

#include "geometry/cell_layer.h"

/* Moves, out of a normalized layer, what has the tag of a sorted `mask` in one of its cells. */
bool tmxi_separate_cells(tmxi_cell_layers *layers, size_t index, const tmxi_grid *mask);

/* Before labelling: splits each layer of such cells in four, by odd and even rows and columns. */
bool tmxi_spread_separate_cells(tmxi_cell_layers *layers);
