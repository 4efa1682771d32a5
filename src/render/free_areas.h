/* What is still free of a sheet on which rectangles are laid, one after another. */
#ifndef TMXI_RENDER_FREE_AREAS_H
#define TMXI_RENDER_FREE_AREAS_H

#include "geometry/grid/runs.h"

typedef struct {
    int32_t width, height;
} tmxi_size;

typedef struct {
    struct tmxi_area_block *blocks, *root;
    size_t block_count;
} tmxi_free_areas;

/* Makes room for laying this many items on a sheet. free(areas->blocks) ends it. */
bool tmxi_free_areas_start(tmxi_free_areas *areas, size_t item_count);

/* Begins an empty sheet. */
void tmxi_free_areas_reset(tmxi_free_areas *areas, tmxi_size sheet);

/* Lays an item in the first area that holds it, and sets its x and y. False if none does. What is
 * narrower or lower than `least` is of no more use, and is forgotten. */
bool tmxi_free_areas_take(tmxi_free_areas *areas, tmxi_rect *item, tmxi_size least);

#endif
