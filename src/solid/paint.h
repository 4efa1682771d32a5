/* From the source layers to bit grids. */
#ifndef TMXI_SOLID_PAINT_H
#define TMXI_SOLID_PAINT_H

#include "base/table.h"
#include "geometry/sheet.h"
#include "solid/sources.h"
#include "tiled/tilesets.h"

/* Adds the source layers' cells to the sheets of their offsets, and to the table `tiles`, which
 * holds for each gid in use the number of its cells. */
bool tmxi_paint_sources(const tmxi_map *map, const tmxi_sources *sources, tmxi_sheets *sheets,
                        tmxi_table *tiles, tmxi_error *error);

/* Fills only such a table, for any tile layer. */
bool tmxi_count_tiles(const tmxi_map *map, const tmxi_layer *layer, tmxi_table *tiles,
                      tmxi_error *error);

/* Looks at the tilesets of the solid tiles. One that cannot be read is an error, unless
 * `only_warn`. Without `full_cells`, collision shapes in them get a warning. */
bool tmxi_check_tiles(const tmxi_map *map, tmxi_tileset_cache *cache, const tmxi_table *tiles,
                      bool full_cells, bool only_warn, tmxi_error *error);

#endif
