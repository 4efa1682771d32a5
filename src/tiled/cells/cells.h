/* Decodes a tile layer's cells as a stream of gid masks or of runs, storing nothing per cell. */
#pragma once

#include "tiled/cells/scan.h"
#include "tiled/map.h"

#define TMXI_MAX_LAYER_CELLS 268435456 /* 16384 by 16384. */
#define TMXI_MAX_CELL_DISTANCE 1000000000

/* Callbacks for the decoded cells. Empty cells (gid 0) are reported only if chunks may overlap, and
 * then in the last mask. To fail, a callback sets the error and returns false. */
typedef struct {
    /* The masks cover TMXI_BLOCK cells from x,y to the right; x is a multiple of TMXI_BLOCK. */
    bool (*paint)(void *user, int32_t x, int32_t y, const tmxi_gid_mask *masks, size_t count);
    void *user;
} tmxi_gid_mask_sink;

typedef struct {
    /* `length` cells of one row, from x,y to the right, hold `gid`, with its flags. */
    bool (*paint)(void *user, int32_t x, int32_t y, int32_t length, uint32_t gid);
    void *user;
} tmxi_cell_sink;

/* Where chunks overlap, the later one wins, as in Tiled. */
bool tmxi_chunks_may_overlap(const tmxi_layer *layer);

bool tmxi_layer_gid_masks(const tmxi_map *map, const tmxi_layer *layer, tmxi_gid_mask_sink sink,
                          tmxc_error *error);

/* Slower than tmxi_layer_gid_masks, but reports each chunk's cells in reading order. */
bool tmxi_layer_decode(const tmxi_map *map, const tmxi_layer *layer, tmxi_cell_sink sink,
                       tmxc_error *error);

/* Adds each gid's number of cells to `tiles`, keyed by the gid without its flags. */
bool tmxi_count_tiles(const tmxi_map *map, const tmxi_layer *layer, tmxi_table *tiles,
                      tmxc_error *error);
