/* Packing rectangles into a sheet. */
#ifndef TMXI_RENDER_PACK_H
#define TMXI_RENDER_PACK_H

#include "render/free_areas.h"

#define TMXI_MAX_ITEM_SIDE 1000000
#define TMXI_MAX_SHEET_SIDE 1000000000
#define TMXI_NO_FIT (-1) /* The x and y of an item that does not fit. */

/* The values are those of tmxc_sort. */
typedef enum {
    TMXI_ANY_ORDER,
    TMXI_GIVEN_ORDER,
    TMXI_BY_WIDTH,
    TMXI_BY_HEIGHT,
    TMXI_BY_AREA,
    TMXI_BY_SIDE,
    TMXI_ORDERS
} tmxi_order;

typedef struct {
    tmxi_size sheet; /* The largest size allowed. */
    int32_t padding;
    tmxi_order order;
    bool is_reversed;
    bool keeps_sheet; /* No smaller sheet is tried. */
    bool power_of_two;
} tmxi_packing;

/* The largest power of two that is not above `side`; at least 1. */
int32_t tmxi_power_within(int32_t side);

/* Sets the x and y of each item, and `used` to the extent in use. False when out of memory. */
bool tmxi_pack(tmxi_rect *items, size_t count, const tmxi_packing *packing, tmxi_size *used);

#endif
