/* A tile layer's cells, as a stream of runs of one tile. Nothing is kept for each cell. */
#ifndef TMXI_TILED_CELLS_H
#define TMXI_TILED_CELLS_H

#include "tiled/map.h"

#define TMXI_MAX_LAYER_CELLS 268435456 /* 16384 by 16384. */
#define TMXI_MAX_CELL_DISTANCE 1000000000

#define TMXI_GID_MASK 0x0FFFFFFFU /* Clears the four flags of flips and turns. */

typedef struct {
    /* `length` cells of one row, from x,y to the right, hold `gid`, its flags cleared. A gid of 0
     * is told only where chunks may overlap: the later one wins, as in Tiled. False if memory is
     * out.
     */
    bool (*paint)(void *user, int32_t x, int32_t y, int32_t length, uint32_t gid);
    void *user;
} tmxi_cell_sink;

bool tmxi_layer_decode(const tmxi_map *map, const tmxi_layer *layer, tmxi_cell_sink sink,
                       tmxi_error *error);

#endif
