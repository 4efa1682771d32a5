/* Sorts boxes into bands of equal extent and merges those that touch, along x and y in turn. */
#include "geometry/polygon/join.h"

#include <stdlib.h>

enum { MOST_PASSES = 6 };

typedef struct {
    tmxi_point least, most; /* x runs along the direction of this pass, and y across it. */
    tmxi_shape *shape;
} box;

static int compare(double one, double other) {
    return (one > other) - (one < other);
}

static int by_band(const box *one, const box *other) {
    int order = compare(one->shape->building, other->shape->building);
    order = order ? order : compare(one->shape->material, other->shape->material);
    order = order ? order : compare(one->least.y, other->least.y);
    return order ? order : compare(one->most.y, other->most.y);
}

static int by_band_and_start(const void *first, const void *second) {
    const box *one = first;
    const box *other = second;
    int order = by_band(one, other);
    order = order ? order : compare(one->least.x, other->least.x);
    return order ? order : (one->shape > other->shape) - (one->shape < other->shape);
}

/* Returns how many boxes are left, and swaps their axes for the next pass. */
static size_t join_along(box *boxes, size_t count, const tmxi_collision_class *classes,
                         bool is_sideways) {
    qsort(boxes, count, sizeof *boxes, by_band_and_start);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        box *last = kept ? &boxes[kept - 1] : NULL;
        if (last && !by_band(last, &boxes[i]) && boxes[i].least.x <= last->most.x + TMXI_FLAT &&
            (is_sideways ? tmxi_joins_sideways
                         : tmxi_joins_vertically)(&classes[last->shape->material])) {
            last->most.x = fmax(last->most.x, boxes[i].most.x);
            boxes[i].shape->count = 0;
        } else {
            boxes[kept++] = boxes[i];
        }
    }
    for (size_t i = 0; i < kept; i++) {
        boxes[i].least = (tmxi_point){boxes[i].least.y, boxes[i].least.x};
        boxes[i].most = (tmxi_point){boxes[i].most.y, boxes[i].most.x};
    }
    return kept;
}

bool tmxi_join_boxes(tmxi_shapes *shapes, const tmxi_collision_class *classes) {
    box *boxes = tmxi_allocate(shapes->list.count, sizeof *boxes);
    if (!boxes) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < shapes->list.count; i++) {
        tmxi_shape *shape = &shapes->list.items[i];
        if (tmxi_shape_is_box(shapes, shape)) {
            tmxi_bounds bounds = tmxi_ring_bounds(tmxi_corners_of(shapes, shape), 4);
            boxes[count++] = (box){.shape = shape, .least = bounds.least, .most = bounds.most};
        }
    }
    for (size_t pass = 0, before = count + 1; pass < MOST_PASSES && count < before; pass += 2) {
        before = join_along(boxes, count, classes, true);
        count = join_along(boxes, before, classes, false);
    }
    for (size_t i = 0; i < count; i++) {
        tmxi_corner *corners = tmxi_corners_of(shapes, boxes[i].shape);
        corners[0].at = boxes[i].least;
        corners[1].at = (tmxi_point){boxes[i].most.x, boxes[i].least.y};
        corners[2].at = boxes[i].most;
        corners[3].at = (tmxi_point){boxes[i].least.x, boxes[i].most.y};
    }
    free(boxes);
    tmxi_shapes_compact(shapes);
    return true;
}
