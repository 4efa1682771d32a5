/* Merging whole cells into rectangles. */
#pragma once

#include "geometry/grid/runs.h"

typedef enum {
    TMXI_MERGE_HORIZONTAL,
    TMXI_MERGE_VERTICAL,
    TMXI_MERGE_BEST,
    TMXI_MERGE_OPTIMAL,
    TMXI_MERGE_NONE,
    TMXI_MERGE_MODES
} tmxi_merge_mode;

typedef struct {
    tmxi_rect cells;
    uint32_t building, material;
} tmxi_box;

typedef TMXI_ARRAY(tmxi_box) tmxi_boxes;

/* Fills `boxes` with rectangles that cover each material's cells once, in the reading order of
 * their top-left cells. The runs must be labelled, maximal, and sorted by material and then in
 * reading order. */
bool tmxi_merge(const tmxi_runs *runs, const tmxi_collision_class *classes, size_t building_count,
                tmxi_merge_mode mode, tmxi_boxes *boxes);
