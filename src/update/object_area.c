/* A polygon is a sum of signed trapezoids, one under each side. So the area that two share is the
 * signed sum of what each pair of their trapezoids shares. */
#include "update/object_area.h"

#include <stdlib.h>

#include "geometry/bounds_tree.h"

enum { ELLIPSE_SIDES = 24 };

bool tmxi_is_plain(const tmxi_object *object) {
    return !object->gid && object->rotation == 0 && !*object->template_path;
}

tmxi_object_geometry tmxi_geometry_of(const tmxi_object *object) {
    bool has_size = !object->point_count;
    return (tmxi_object_geometry){.shape = object->shape,
                                  .x = object->x,
                                  .y = object->y,
                                  .width = has_size ? object->width : 0,
                                  .height = has_size ? object->height : 0,
                                  .points = object->points,
                                  .point_count = object->point_count};
}

static size_t count_corners(const tmxi_object_geometry *figure) {
    return figure->point_count             ? figure->point_count
           : figure->shape == TMXI_ELLIPSE ? ELLIPSE_SIDES
                                           : 4;
}

static tmxi_point corner_of(const tmxi_object_geometry *figure, size_t index) {
    tmxi_point place = {figure->x, figure->y};
    index %= count_corners(figure);
    if (figure->point_count) {
        return tmxi_plus(place, figure->points[index]);
    }
    tmxi_point share = {index == 1 || index == 2, index >= 2};
    if (figure->shape == TMXI_ELLIPSE) {
        tmxi_point way = tmxi_rotate(360.0 * (double)index / ELLIPSE_SIDES).across;
        share = (tmxi_point){(1 + way.x) / 2, (1 + way.y) / 2};
    }
    return tmxi_plus(place, (tmxi_point){share.x * figure->width, share.y * figure->height});
}

tmxi_bounds tmxi_object_bounds(const tmxi_object_geometry *figure) {
    tmxi_bounds bounds = TMXI_NO_BOUNDS;
    for (size_t i = 0; i < count_corners(figure); i++) {
        tmxi_bounds_add(&bounds, corner_of(figure, i));
    }
    return bounds;
}

double tmxi_object_area(const tmxi_object_geometry *figure) {
    size_t count = count_corners(figure);
    tmxi_point first = corner_of(figure, 0);
    if (figure->shape == TMXI_POLYLINE && !tmxi_same_point(first, corner_of(figure, count - 1))) {
        return 0;
    }
    double twice = 0;
    for (size_t i = 2; i < count; i++) {
        twice += tmxi_cross(tmxi_minus(corner_of(figure, i - 1), first),
                            tmxi_minus(corner_of(figure, i), first));
    }
    return fabs(twice) / 2;
}

typedef struct {
    tmxi_point from, to;
} side;

static side side_of(const tmxi_object_geometry *figure, size_t index, tmxi_point origin) {
    return (side){tmxi_minus(corner_of(figure, index), origin),
                  tmxi_minus(corner_of(figure, index + 1), origin)};
}

static tmxi_bounds span_of(side line) {
    return (tmxi_bounds){{fmin(line.from.x, line.to.x), 0}, {fmax(line.from.x, line.to.x), 0}};
}

static double height_at(side line, double x) {
    return line.from.y + (line.to.y - line.from.y) * (x - line.from.x) / (line.to.x - line.from.x);
}

static double share_of(side one, side other) {
    double left = fmax(span_of(one).least.x, span_of(other).least.x);
    double right = fmin(span_of(one).most.x, span_of(other).most.x);
    if (!(right > left)) {
        return 0;
    }
    double gaps[] = {height_at(one, left) - height_at(other, left),
                     height_at(one, right) - height_at(other, right)};
    double sum = fabs(gaps[0]) + fabs(gaps[1]);
    double mean_gap =
        gaps[0] * gaps[1] >= 0 ? sum / 2 : (gaps[0] * gaps[0] + gaps[1] * gaps[1]) / (2 * sum);
    double middle = (left + right) / 2;
    double area =
        (right - left) * (height_at(one, middle) + height_at(other, middle) - mean_gap) / 2;
    return (one.from.x < one.to.x) == (other.from.x < other.to.x) ? area : -area;
}

bool tmxi_common_area(const tmxi_object_geometry *one, const tmxi_object_geometry *other,
                      double *area) {
    tmxi_point origin = {one->x, one->y};
    tmxi_bounds_tree tree = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < count_corners(one); i++) {
        ok = TMXI_PUSH(tree,
                       (tmxi_tree_node){.bounds = span_of(side_of(one, i, origin)), .first = i});
    }
    ok = ok && tmxi_bounds_tree_build(&tree);
    double sum = 0;
    for (size_t i = 0; ok && i < count_corners(other); i++) {
        side line = side_of(other, i, origin);
        tmxi_tree_search search;
        tmxi_tree_search_within(&search, &tree, span_of(line));
        for (uint32_t found = 0; tmxi_tree_search_next(&search, &found);) {
            sum += share_of(side_of(one, found, origin), line);
        }
    }
    free(tree.items);
    *area = fabs(sum);
    return ok;
}
