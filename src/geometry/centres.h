/* What is solid at the centre of each cell, row by row: whole cells, tile shapes and objects alike,
 * with the offsets of their layers. A centre on a shape's edge is in it. Lines cover nothing. */
#pragma once

#include "geometry/solids.h"

/* A block of cells whose centres a run of whole cells covers, or a shape may cover. */
typedef struct {
    tmxi_rect cells;
    uint32_t layer, material;
    const tmxi_shape *shape; /* Or NULL. */
} tmxi_patch;

/* Zero but for `solids` is new. */
typedef struct {
    const tmxi_solids *solids;
    TMXI_ARRAY(tmxi_patch) patches; /* By top row. */
    uint64_t test_count;            /* The cells in the patches of shapes, or a number over 2^62. */
    size_t next;
    TMXI_ARRAY(tmxi_patch) active; /* Those that reach the row. */
} tmxi_centres;

/* Lists the patches, cut down to those cells that are `within` a rectangle. */
bool tmxi_centres_start(tmxi_centres *centres, tmxi_rect within);

/* The smallest rectangle around all covered centres and `more`. */
tmxi_rect tmxi_centres_extent(const tmxi_centres *centres, tmxi_rect more);

/* Fills zeroed `row` with 1 + the material of each cell of `cells`, which is one row high and lower
 * than those before. What blocks wins over one-way, and that over sensors; then objects win. */
bool tmxi_centres_row(tmxi_centres *centres, tmxi_rect cells, uint32_t *row);

void tmxi_centres_free(tmxi_centres *centres);
