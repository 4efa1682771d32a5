#include "geometry/silhouette.h"

#include <stdlib.h>

#include "geometry/polygon/outline.h"
#include "geometry/polygon/staircase.h"

static const tmxi_shape loop_model = {.kind = TMXI_LOOP};

bool tmxi_silhouette_box(const tmxi_runs *pixels, tmxi_shapes *loops) {
    tmxi_rect box = {0};
    for (size_t i = 0; i < pixels->count; i++) {
        const tmxi_run *run = &pixels->items[i];
        box = tmxi_rect_union(box, (tmxi_rect){run->start, run->y, run->end - run->start, 1});
    }
    tmxi_affine plane = tmxi_translate(0, 0);
    return tmxi_shapes_add_squares(loops, loop_model, &plane, box);
}

static bool outline_pixels(const tmxi_runs *pixels, tmxi_shapes *exact) {
    tmxi_lattice lattice = {.plane = tmxi_translate(0, 0)};
    tmxi_shapes_clear(exact);
    return tmxi_outline(pixels, &lattice, true, exact);
}

/* Holes are left out. */
static bool smooth_all(const tmxi_shapes *exact, tmxi_bounds frame, double tolerance,
                       tmxi_shapes *loops) {
    bool ok = true;
    for (size_t i = 0; ok && i < exact->list.count; i++) {
        const tmxi_shape *loop = &exact->list.items[i];
        ok = loop->is_hole || tmxi_smooth_staircases(tmxi_corners_of(exact, loop), loop->count,
                                                     frame, tolerance, loops);
    }
    return ok;
}

/* Sets `cuts` for each row of the frame at which a hole begins that is too wide to be filled. */
static bool find_cuts(const tmxi_shapes *exact, tmxi_bounds frame, double tolerance, bool *cuts) {
    bool has_any = false;
    for (size_t i = 0; i < exact->list.count; i++) {
        const tmxi_shape *loop = &exact->list.items[i];
        tmxi_bounds box = tmxi_ring_bounds(tmxi_corners_of(exact, loop), loop->count);
        if (loop->is_hole &&
            fmin(box.most.x - box.least.x, box.most.y - box.least.y) > 2 * tolerance) {
            has_any = cuts[(size_t)(box.least.y - frame.least.y)] = true;
        }
    }
    return has_any;
}

/* A cut is a part of the frame for the bands on both sides, so that they still meet along it. */
static bool outline_bands(const tmxi_runs *pixels, tmxi_bounds frame, const bool *cuts,
                          double tolerance, tmxi_shapes *loops) {
    tmxi_shapes exact = {0};
    tmxi_bounds band = frame;
    size_t first = 0;
    bool ok = true;
    for (int32_t y = (int32_t)frame.least.y + 1; ok && y <= frame.most.y; y++) {
        if (y == frame.most.y || cuts[(size_t)(y - frame.least.y)]) {
            size_t end = tmxi_runs_before(pixels, 0, y);
            tmxi_runs rows = {.items = pixels->items + first, .count = end - first};
            band.most.y = y;
            ok = outline_pixels(&rows, &exact) && smooth_all(&exact, band, tolerance, loops);
            band.least.y = y;
            first = end;
        }
    }
    tmxi_shapes_free(&exact);
    return ok;
}

bool tmxi_silhouette_outline(const tmxi_runs *pixels, tmxi_bounds frame, double tolerance,
                             tmxi_shapes *loops) {
    tmxi_shapes exact = {0};
    bool *cuts = tmxi_allocate((size_t)(frame.most.y - frame.least.y), sizeof *cuts);
    bool ok = cuts && outline_pixels(pixels, &exact) &&
              (find_cuts(&exact, frame, tolerance, cuts)
                   ? outline_bands(pixels, frame, cuts, tolerance, loops)
                   : smooth_all(&exact, frame, tolerance, loops));
    free(cuts);
    tmxi_shapes_free(&exact);
    return ok;
}

static uint64_t place_of(const void *corner) {
    tmxi_point at = ((const tmxi_corner *)corner)->at;
    return tmxi_cell_key((int32_t)at.x, (int32_t)at.y);
}

/* Andrew's monotone chain: down the right side of corners in reading order, then up the left. */
static size_t wrap(const tmxi_corner *corners, size_t count, tmxi_corner *hull) {
    size_t size = 0;
    for (size_t side = 0; side < 2; side++) {
        size_t first = size;
        for (size_t i = 0; i < count; i++) {
            tmxi_corner next = corners[side ? count - 1 - i : i];
            while (size >= first + 2 && tmxi_cross(tmxi_minus(hull[size - 1].at, hull[size - 2].at),
                                                   tmxi_minus(next.at, hull[size - 1].at)) <= 0) {
                size--;
            }
            hull[size++] = next;
        }
        size--; /* The other side begins there. */
    }
    return size;
}

/* It is that of the outline, so that a slope ends at the same places in both. */
bool tmxi_silhouette_hull(const tmxi_runs *pixels, tmxi_bounds frame, double tolerance,
                          tmxi_shapes *loops) {
    tmxi_shapes exact = {0};
    tmxi_shapes smooth = {0};
    bool ok = outline_pixels(pixels, &exact) && smooth_all(&exact, frame, tolerance, &smooth) &&
              TMXI_SORT(smooth.corners, place_of);
    tmxi_corner *hull = ok ? tmxi_shapes_add(loops, loop_model, 2 * smooth.corners.count) : NULL;
    if (hull) {
        loops->list.items[0].count = wrap(smooth.corners.items, smooth.corners.count, hull);
    }
    tmxi_shapes_free(&exact);
    tmxi_shapes_free(&smooth);
    return hull != NULL;
}
