#include "geometry/polygon/shape.h"

#include <stdlib.h>
#include <string.h>

#include "base/table.h"

size_t tmxi_cell_ring(const tmxi_lattice *lattice, tmxi_corner corners[TMXI_MOST_CELL_CORNERS]) {
    tmxi_point points[TMXI_MOST_CELL_CORNERS];
    size_t count = tmxi_lattice_outline(lattice, (tmxi_cell){0, 0}, points);
    for (size_t i = 0; i < count; i++) {
        corners[i] = (tmxi_corner){.at = points[i]};
    }
    return count;
}

double tmxi_shape_depth(const tmxi_shapes *shapes, const tmxi_shape *shape, const tmxi_corner *ring,
                        size_t count) {
    const tmxi_corner *corners = tmxi_corners_of(shapes, shape);
    if (shape->kind == TMXI_CIRCLE) {
        tmxi_point centre = tmxi_times(tmxi_plus(corners[0].at, corners[1].at), 0.5);
        return tmxi_ring_depth(ring, count, centre) - (centre.x - corners[0].at.x);
    }
    double depth = HUGE_VAL;
    for (size_t i = 0; i < shape->count; i++) {
        depth = fmin(depth, tmxi_ring_depth(ring, count, corners[i].at));
    }
    return depth;
}

tmxi_rect tmxi_shape_cell_bounds(const tmxi_lattice *lattice, const tmxi_shapes *shapes,
                                 const tmxi_shape *shape) {
    const tmxi_corner *corners = tmxi_corners_of(shapes, shape);
    tmxi_bounds box = tmxi_ring_bounds(corners, shape->count);
    tmxi_point middle = tmxi_times(tmxi_plus(box.least, box.most), 0.5);
    bool is_circle = shape->kind == TMXI_CIRCLE;
    tmxi_rect cells = {0};
    for (size_t i = 0; i < (is_circle ? 4 : shape->count); i++) {
        tmxi_point at = is_circle ? (tmxi_point){i & 1 ? box.most.x : box.least.x,
                                                 i & 2 ? box.most.y : box.least.y}
                                  : corners[i].at;
        /* A corner on the edge between two cells counts for the one that the shape is in. */
        tmxi_cell cell =
            tmxi_lattice_cell_at(lattice, tmxi_plus(at, tmxi_times(tmxi_minus(middle, at), 1e-6)));
        cells = tmxi_rect_union(cells, (tmxi_rect){cell.x, cell.y, 1, 1});
    }
    return cells;
}

tmxi_corner *tmxi_shapes_add(tmxi_shapes *shapes, tmxi_shape model, size_t count) {
    model.first = shapes->corners.count;
    model.count = count;
    if (!TMXI_RESERVE(shapes->corners, count) || !TMXI_PUSH(shapes->list, model)) {
        return NULL;
    }
    tmxi_corner *corners = tmxi_corners_of(shapes, &model);
    for (size_t i = 0; i < count; i++) {
        corners[i] = (tmxi_corner){.material = model.material};
    }
    shapes->corners.count += count;
    return corners;
}

bool tmxi_shapes_add_points(tmxi_shapes *shapes, tmxi_shape model, const tmxi_point *points,
                            size_t count) {
    tmxi_corner *corners = tmxi_shapes_add(shapes, model, count);
    for (size_t i = 0; corners && i < count; i++) {
        corners[i].at = tmxi_quantize_point(points[i]);
    }
    return corners != NULL;
}

bool tmxi_shapes_copy(tmxi_shapes *shapes, const tmxi_shapes *from, const tmxi_shape *shape) {
    tmxi_corner *corners = tmxi_shapes_add(shapes, *shape, shape->count);
    if (corners) {
        memcpy(corners, tmxi_corners_of(from, shape), shape->count * sizeof *corners);
    }
    return corners != NULL;
}

bool tmxi_shapes_copy_all(tmxi_shapes *shapes, const tmxi_shapes *from) {
    bool ok = true;
    for (size_t i = 0; ok && i < from->list.count; i++) {
        ok = !from->list.items[i].count || tmxi_shapes_copy(shapes, from, &from->list.items[i]);
    }
    return ok;
}

bool tmxi_shapes_copy_moved(tmxi_shapes *shapes, const tmxi_shapes *from, const tmxi_shape *shape,
                            tmxi_point shift) {
    tmxi_corner *corners = tmxi_shapes_add(shapes, *shape, shape->count);
    for (size_t i = 0; corners && i < shape->count; i++) {
        corners[i] = tmxi_corners_of(from, shape)[i];
        corners[i].at = tmxi_quantize_point(tmxi_plus(corners[i].at, shift));
    }
    return corners != NULL;
}

bool tmxi_shapes_move_all(tmxi_shapes *shapes, tmxi_shapes *from) {
    if (shapes->list.count) {
        return tmxi_shapes_copy_all(shapes, from);
    }
    tmxi_shapes empty = *shapes;
    *shapes = *from;
    *from = empty;
    tmxi_shapes_compact(shapes);
    return true;
}

bool tmxi_shapes_add_squares(tmxi_shapes *shapes, tmxi_shape model, const tmxi_affine *plane,
                             tmxi_rect squares) {
    double right = (double)squares.x + squares.width;
    double bottom = (double)squares.y + squares.height;
    size_t second = tmxi_determinant(plane) < 0 ? 3 : 1;
    tmxi_point points[4];
    points[0] = tmxi_apply(plane, (tmxi_point){squares.x, squares.y});
    points[second] = tmxi_apply(plane, (tmxi_point){right, squares.y});
    points[2] = tmxi_apply(plane, (tmxi_point){right, bottom});
    points[4 - second] = tmxi_apply(plane, (tmxi_point){squares.x, bottom});
    return tmxi_shapes_add_points(shapes, model, points, 4);
}

void tmxi_shapes_compact(tmxi_shapes *shapes) {
    TMXI_FILTER(shapes->list, i, shapes->list.items[i].count);
}

uint64_t tmxi_vertex_key(const tmxi_shape *shape, tmxi_point at) {
    uint64_t hash = tmxi_hash(tmxi_hash(0, shape->building), shape->material);
    return tmxi_hash(tmxi_hash(hash, tmxi_number_key(at.x)), tmxi_number_key(at.y));
}

uint64_t tmxi_building_key(const void *shape) {
    return ((const tmxi_shape *)shape)->building;
}

size_t tmxi_end_of_building(const tmxi_shapes *shapes, size_t first) {
    size_t end = first + 1;
    while (end < shapes->list.count &&
           shapes->list.items[end].building == shapes->list.items[first].building) {
        end++;
    }
    return end;
}

bool tmxi_same_corners(const tmxi_shapes *shapes, const tmxi_shape *shape,
                       const tmxi_shapes *others, const tmxi_shape *other) {
    bool same = shape->count == other->count;
    for (size_t i = 0; same && i < shape->count; i++) {
        same = tmxi_same_point(tmxi_corners_of(shapes, shape)[i].at,
                               tmxi_corners_of(others, other)[i].at);
    }
    return same;
}

static bool are_equal(const tmxi_shapes *shapes, const tmxi_shape *one, const tmxi_shape *other) {
    return tmxi_shapes_alike(one, other) && one->kind == other->kind &&
           tmxi_same_corners(shapes, one, shapes, other);
}

bool tmxi_shapes_sort(tmxi_shapes *shapes) {
    enum { LOOK_BACK = 8 }; /* Duplicates sort to the same corner, which few other shapes share. */
    tmxi_shapes_compact(shapes);
    size_t count = shapes->list.count;
    tmxi_pair *order = tmxi_allocate(count, sizeof *order);
    uint64_t *rows = tmxi_allocate(count, sizeof *rows);
    bool ok = order && rows;
    for (size_t i = 0; ok && i < count; i++) {
        const tmxi_shape *shape = &shapes->list.items[i];
        tmxi_bounds box = tmxi_ring_bounds(tmxi_corners_of(shapes, shape), shape->count);
        order[i] = (tmxi_pair){tmxi_number_key(box.least.x), i};
        rows[i] = tmxi_number_key(box.least.y);
    }
    ok = ok && tmxi_sort(order, count, UINT64_MAX);
    for (size_t i = 0; ok && i < count; i++) {
        order[i].key = rows[order[i].value];
    }
    free(rows);
    ok = ok && tmxi_sort(order, count, UINT64_MAX);
    tmxi_shape *sorted = ok ? tmxi_allocate(count, sizeof *sorted) : NULL;
    size_t kept = 0;
    for (size_t i = 0; sorted && i < count; i++) {
        sorted[kept] = shapes->list.items[order[i].value];
        bool is_duplicate = false;
        for (size_t back = 1; !is_duplicate && back <= kept && back <= LOOK_BACK; back++) {
            is_duplicate = are_equal(shapes, &sorted[kept], &sorted[kept - back]);
        }
        kept += !is_duplicate;
    }
    free(order);
    if (!sorted) {
        return false;
    }
    free(shapes->list.items);
    shapes->list.items = sorted;
    shapes->list.count = shapes->list.capacity = kept;
    return true;
}

void tmxi_shapes_free(tmxi_shapes *shapes) {
    free(shapes->list.items);
    free(shapes->corners.items);
    *shapes = (tmxi_shapes){0};
}
