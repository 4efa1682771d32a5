/* A tile layer's cells, as a stream of gid masks or of runs. Nothing is kept for each cell. */
#ifndef TMXI_TILED_CELLS_CELLS_H
#define TMXI_TILED_CELLS_CELLS_H

#include "base/table.h"
#include "tiled/cells/scan.h"
#include "tiled/map.h"

#define TMXI_MAX_LAYER_CELLS 268435456 /* 16384 by 16384. */
#define TMXI_MAX_CELL_DISTANCE 1000000000

/* A sink is told of a gid of 0 only where chunks may overlap, and in its last gid mask. To fail, it
 * sets the error and gives false. */
typedef struct {
    /* Some of the TMXI_BLOCK cells from x,y to the right, where x is a multiple of that. */
    bool (*paint)(void *user, int32_t x, int32_t y, const tmxi_gid_mask *masks, size_t count);
    void *user;
} tmxi_gid_mask_sink;

typedef struct {
    /* `length` cells of one row, from x,y to the right, hold `gid`, with its flags. */
    bool (*paint)(void *user, int32_t x, int32_t y, int32_t length, uint32_t gid);
    void *user;
} tmxi_cell_sink;

/* Where they do, the later one wins, as in Tiled. */
bool tmxi_chunks_may_overlap(const tmxi_layer *layer);

bool tmxi_layer_gid_masks(const tmxi_map *map, const tmxi_layer *layer, tmxi_gid_mask_sink sink,
                          tmxc_error *error);

/* Slower, but each chunk's cells come in their order. */
bool tmxi_layer_decode(const tmxi_map *map, const tmxi_layer *layer, tmxi_cell_sink sink,
                       tmxc_error *error);

/* Adds to `tiles`, for each gid in use, without its flags, the number of its cells. */
bool tmxi_count_tiles(const tmxi_map *map, const tmxi_layer *layer, tmxi_table *tiles,
                      tmxc_error *error);

#endif
