/* Merging solid cells into rectangles. */
#ifndef TMXI_GEOMETRY_MERGE_H
#define TMXI_GEOMETRY_MERGE_H

#include "geometry/label.h"

typedef enum {
    TMXI_MERGE_HORIZONTAL,
    TMXI_MERGE_VERTICAL,
    TMXI_MERGE_BEST,
    TMXI_MERGE_NONE
} tmxi_merge_mode;

typedef struct {
    tmxi_rect cells;
    uint32_t building;
} tmxi_box;

typedef TMXI_ARRAY(tmxi_box) tmxi_boxes;

/* Fills `boxes` with rectangles that cover each cell of the labelled runs once. Those of one
 * building are in the reading order of their top-left cells. False when memory is out. */
bool tmxi_merge(const tmxi_runs *runs, size_t building_count, tmxi_merge_mode mode,
                tmxi_boxes *boxes);

#endif
