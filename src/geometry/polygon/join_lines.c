#include "geometry/polygon/join.h"

#include <stdlib.h>

#include "base/table.h"

#define NONE UINT32_MAX

/* Equal for lines that may be joined at a point. */
static uint64_t joint_key(const tmxi_shapes *shapes, const tmxi_shape *line, tmxi_point at) {
    uint64_t key = tmxi_vertex_key(line, at);
    if (line->is_side) {
        const tmxi_corner *ends = tmxi_corners_of(shapes, line);
        tmxi_point way = tmxi_minus(ends[line->count - 1].at, ends[0].at);
        way = tmxi_quantize_point(tmxi_times(way, 1 / sqrt(tmxi_dot(way, way))));
        key = tmxi_hash(tmxi_hash(key, tmxi_number_key(way.x)), tmxi_number_key(way.y));
    }
    return key;
}

/* Where line b starts at the end of line a, sets next[a] to b, and follows[b]. */
static bool link_lines(const tmxi_shapes *shapes, uint32_t *next, bool *follows) {
    const tmxi_shape *list = shapes->list.items;
    TMXI_ARRAY(tmxi_pair) starts = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < shapes->list.count; i++) {
        next[i] = NONE;
        if (list[i].kind == TMXI_LINE && list[i].count) {
            tmxi_pair start = {joint_key(shapes, &list[i], tmxi_corners_of(shapes, &list[i])->at),
                               i};
            ok = TMXI_PUSH(starts, start);
        }
    }
    ok = ok && tmxi_sort(starts.items, starts.count, UINT64_MAX);
    for (size_t i = 0; ok && i < starts.count; i++) {
        const tmxi_shape *line = &list[starts.items[i].value];
        tmxi_point end = tmxi_corners_of(shapes, line)[line->count - 1].at;
        size_t found = tmxi_pairs_find(starts.items, starts.count, joint_key(shapes, line, end));
        uint32_t other = found < starts.count ? (uint32_t)starts.items[found].value : NONE;
        if (other != NONE && !follows[other] && tmxi_shapes_alike(line, &list[other]) &&
            tmxi_same_point(end, tmxi_corners_of(shapes, &list[other])->at)) {
            next[starts.items[i].value] = other;
            follows[other] = true;
        }
    }
    free(starts.items);
    return ok;
}

/* Concatenates a line and its successors into one line of `joined`, and empties them. */
static bool move_lines(tmxi_shapes *shapes, const uint32_t *next, uint32_t index,
                       tmxi_shapes *joined) {
    tmxi_shape *list = shapes->list.items;
    bool ok = tmxi_shapes_add(joined, list[index], 0) &&
              TMXI_PUSH(joined->corners, *tmxi_corners_of(shapes, &list[index]));
    for (; ok && index != NONE && list[index].count; index = next[index]) {
        for (size_t i = 1; ok && i < list[index].count; i++) {
            ok = TMXI_PUSH(joined->corners, tmxi_corners_of(shapes, &list[index])[i]);
        }
        list[index].count = 0;
    }
    if (ok) {
        tmxi_shape *line = &joined->list.items[joined->list.count - 1];
        line->count = joined->corners.count - line->first;
    }
    return ok;
}

bool tmxi_join_lines(tmxi_shapes *shapes) {
    size_t count = shapes->list.count;
    uint32_t *next = count < NONE ? tmxi_allocate(count, sizeof *next) : NULL;
    bool *follows = tmxi_allocate(count, sizeof *follows);
    tmxi_shapes joined = {0};
    bool ok = next && follows && link_lines(shapes, next, follows);
    /* The first pass starts at lines with no predecessor, so the second finds only cycles. */
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; ok && i < count; i++) {
            if (next[i] != NONE && shapes->list.items[i].count && (pass || !follows[i])) {
                ok = move_lines(shapes, next, i, &joined);
            }
        }
    }
    ok = ok && tmxi_shapes_copy_all(shapes, &joined);
    tmxi_shapes_compact(shapes);
    tmxi_shapes_free(&joined);
    free(next);
    free(follows);
    return ok;
}
