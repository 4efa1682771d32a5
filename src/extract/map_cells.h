/* The cells that no layer has: those of `solid @map`, and of the border. Each call leaves a zeroed
 * painting empty unless the settings ask for them, and warns if the map is infinite. */
#pragma once

#include "extract/cells.h"

bool tmxi_paint_map_cells(tmxi_extractor *state, tmxi_painting *painting,
                          tmxi_paint_totals *so_far);
bool tmxi_paint_border(tmxi_extractor *state, tmxi_painting *painting, tmxi_paint_totals *so_far);
