/* The free rectangles of a sheet, for guillotine packing. */
#pragma once

#include "geometry/grid/runs.h"

typedef struct {
    int32_t width, height;
} tmxi_size;

typedef struct {
    struct tmxi_area_block *blocks, *root;
    size_t block_count;
} tmxi_free_areas;

/* Allocates for this many items. Release with free(areas->blocks). False when out of memory. */
bool tmxi_free_areas_start(tmxi_free_areas *areas, size_t item_count);

/* Begins an empty sheet. */
void tmxi_free_areas_reset(tmxi_free_areas *areas, tmxi_size sheet);

/* Places an item in the first free area that holds it, and sets its x and y. False if none does.
 * Leftovers narrower or lower than `least` can hold no later item, and are dropped. */
bool tmxi_free_areas_take(tmxi_free_areas *areas, tmxi_rect *item, tmxi_size least);
