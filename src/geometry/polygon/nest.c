#include "geometry/polygon/nest.h"

#include <stdlib.h>

typedef struct {
    tmxi_bounds bounds;
    double area;
    size_t index;
} outer_loop;

static uint64_t area_key(const void *outer) {
    return tmxi_number_key(((const outer_loop *)outer)->area);
}

static bool holds(const tmxi_shapes *loops, const tmxi_shape *loop, tmxi_point point) {
    const tmxi_corner *corners = tmxi_corners_of(loops, loop);
    bool inside = false;
    for (size_t i = 0, before = loop->count - 1; i < loop->count; before = i++) {
        tmxi_point from = corners[before].at;
        tmxi_point to = corners[i].at;
        if ((from.y > point.y) != (to.y > point.y)) {
            inside ^=
                (tmxi_cross(tmxi_minus(to, from), tmxi_minus(point, from)) > 0) == (to.y > from.y);
        }
    }
    return inside;
}

/* The smallest outer loop around a hole. The last candidate, often by far the longest, needs no
 * test. */
static const outer_loop *parent_of(const tmxi_shapes *loops, const tmxi_shape *hole,
                                   const outer_loop *outers, size_t count) {
    const tmxi_corner *corners = tmxi_corners_of(loops, hole);
    tmxi_point point = tmxi_times(tmxi_plus(corners[0].at, corners[1].at), 0.5);
    double area = -tmxi_ring_area(corners, hole->count);
    size_t first = 0;
    TMXI_BISECT(first, count, middle, outers[middle].area <= area);
    const outer_loop *candidate = NULL;
    for (size_t i = first; i < count; i++) {
        tmxi_bounds box = outers[i].bounds;
        if (point.x > box.least.x && point.x < box.most.x && point.y > box.least.y &&
            point.y < box.most.y) {
            if (candidate && holds(loops, &loops->list.items[candidate->index], point)) {
                break;
            }
            candidate = &outers[i];
        }
    }
    return candidate;
}

bool tmxi_nest_loops(tmxi_shapes *loops) {
    size_t count = loops->list.count;
    TMXI_ARRAY(outer_loop) outers = {0};
    tmxi_pair *order = tmxi_allocate(count, sizeof *order);
    tmxi_shape *sorted = tmxi_allocate(count, sizeof *sorted);
    bool ok = order && sorted;
    for (size_t i = 0; ok && i < count; i++) {
        const tmxi_shape *loop = &loops->list.items[i];
        const tmxi_corner *corners = tmxi_corners_of(loops, loop);
        order[i] = (tmxi_pair){2 * i, i};
        ok = loop->is_hole ||
             TMXI_PUSH(outers, (outer_loop){tmxi_ring_bounds(corners, loop->count),
                                            tmxi_ring_area(corners, loop->count), i});
    }
    ok = ok && TMXI_SORT(outers, area_key);
    for (size_t i = 0; ok && i < count; i++) {
        if (loops->list.items[i].is_hole) {
            const outer_loop *parent =
                parent_of(loops, &loops->list.items[i], outers.items, outers.count);
            order[i].key = parent ? 2 * parent->index + 1 : UINT64_MAX;
        }
    }
    ok = ok && tmxi_sort(order, count, UINT64_MAX);
    size_t kept = 0;
    for (; ok && kept < count && order[kept].key != UINT64_MAX; kept++) {
        sorted[kept] = loops->list.items[order[kept].value];
    }
    for (size_t i = 0; i < kept; i++) {
        loops->list.items[i] = sorted[i];
    }
    loops->list.count = ok ? kept : count;
    free(outers.items);
    free(order);
    free(sorted);
    return ok;
}
