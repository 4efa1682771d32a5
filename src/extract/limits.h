/* Limits on the work that a map asks for, which the size of its file does not bound. docs/limits.md
 * tells users of them. Each call gives whether the map is within its limit. */
#pragma once

#include "extract/materials.h"

enum { TMXI_MAX_RUNS = 30000000 };

/* Before a shape of a tile or an object is cut up. `outline` has one shape at most, whose points
 * are added to `total`. */
bool tmxi_check_outline(const tmxi_map *map, tmxi_owner owner, const tmxi_shapes *outline,
                        uint64_t *total, tmxc_error *error);

/* For the runs of cells so far. Each word of a grid has one at least. */
bool tmxi_check_run_count(const tmxi_map *map, uint64_t count, tmxc_error *error);

/* Before a setting fills the map, or walls it in. */
bool tmxi_check_map_size(const tmxi_map *map, const char *setting, tmxc_error *error);

/* Before the runs of the painted solids are listed. */
bool tmxi_check_runs(const tmxi_map *map, const tmxi_options *options, const tmxi_solids *solids,
                     tmxc_error *error);

/* What the maps of a world have so far. Zero is none. */
typedef struct {
    uint64_t words, points, layers;
} tmxi_world_totals;

/* Adds the painted solids of one more map to the totals, which have the limits of a single map. */
bool tmxi_check_world(const tmxi_map *world, const tmxi_solids *added, tmxi_world_totals *totals,
                      tmxc_error *error);

/* Before tile shapes are copied to the cells of a layer. `points` includes the earlier layers'. */
bool tmxi_check_placed(const tmxi_map *map, const tmxi_layer *layer, uint64_t points,
                       tmxc_error *error);
