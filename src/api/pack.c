#include "api/api.h"

#include <stdlib.h>

#include "render/pack.h"

static bool is_within(int64_t value, int64_t most) {
    return value >= 0 && value <= most;
}

static bool read_options(const tmxc_pack_options *given, tmxc_pack_options *options,
                         tmxc_error *error) {
    if (!tmxi_copy_sized(options, sizeof *options, given, error)) {
        return false;
    }
    options->width = options->width ? options->width : TMXI_MAX_SHEET_SIDE;
    options->height = options->height ? options->height : TMXI_MAX_SHEET_SIDE;
    return (is_within(options->width, TMXI_MAX_SHEET_SIDE) &&
            is_within(options->height, TMXI_MAX_SHEET_SIDE) &&
            is_within(options->padding, TMXI_MAX_ITEM_SIDE) &&
            is_within(options->sort, TMXC_SORT_SIDE)) ||
           TMXI_FAIL(error, TMXI_BAD_USAGE, NULL,
                     "the sheet is %dx%d, with padding %d and sort %d; use sizes from 0 to %d, "
                     "padding from 0 to %d, and a tmxc_sort",
                     options->width, options->height, options->padding, (int)options->sort,
                     TMXI_MAX_SHEET_SIDE, TMXI_MAX_ITEM_SIDE);
}

static bool read_items(const tmxc_pack_item *items, size_t count, tmxi_rect *rects,
                       tmxc_error *error) {
    for (size_t i = 0; i < count; i++) {
        rects[i] = (tmxi_rect){0, 0, items[i].width, items[i].height};
        if (!is_within(items[i].width, TMXI_MAX_ITEM_SIDE) ||
            !is_within(items[i].height, TMXI_MAX_ITEM_SIDE)) {
            return TMXI_FAIL(error, TMXI_BAD_USAGE, NULL,
                             "item %zu is %dx%d; use sizes from 0 to %d", i, items[i].width,
                             items[i].height, TMXI_MAX_ITEM_SIDE);
        }
    }
    return true;
}

bool tmxc_pack(tmxc_pack_item *items, size_t count, const tmxc_pack_options *options,
               tmxc_extent *used, tmxc_error *error) {
    tmxc_error cause;
    tmxc_pack_options packing = {0};
    tmxi_size size = {0, 0};
    tmxi_rect *rects = tmxi_allocate(count, sizeof *rects);
    bool ok = (rects || tmxi_no_memory(&cause)) && read_options(options, &packing, &cause) &&
              read_items(items, count, rects, &cause) &&
              (tmxi_pack(rects, count, &packing, &size) || tmxi_no_memory(&cause));
    for (size_t i = 0; ok && i < count; i++) {
        items[i].x = rects[i].x;
        items[i].y = rects[i].y;
        items[i].fits = rects[i].x != TMXI_NO_FIT;
    }
    if (ok && used) {
        *used = (tmxc_extent){size.width, size.height};
    }
    free(rects);
    return tmxi_answer(ok, &cause, error);
}
