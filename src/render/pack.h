/* Packing rectangles into a sheet. */
#pragma once

#include "render/free_areas.h"
#include "tmxcollider.h"

#define TMXI_MAX_ITEM_SIDE 1000000
#define TMXI_MAX_SHEET_SIDE 1000000000
#define TMXI_NO_FIT (-1) /* The x and y of an item that does not fit. */

/* The largest power of two that is not above `side`; at least 1. */
int32_t tmxi_power_within(int32_t side);

/* Sets the x and y of each item, and `used` to the extent in use. The options' width and height
 * are not 0. False when out of memory. */
bool tmxi_pack(tmxi_rect *items, size_t count, const tmxc_pack_options *packing, tmxi_size *used);
