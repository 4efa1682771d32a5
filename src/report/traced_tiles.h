/* What the command trace prints. */
#pragma once

#include "extract/tracer.h"

/* Writes as JSON the shapes of a tileset's tiles, in the coordinates of the Tile Collision Editor.
 * `chosen` are items of the setting tiles; without any, every tile is traced. */
bool tmxi_report_traced_tiles(tmxi_tracer *tracer, const tmxi_tileset *tileset, tmxi_rules chosen,
                              tmxi_buffer *out, tmxc_error *error);
