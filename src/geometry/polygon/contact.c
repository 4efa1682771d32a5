#include "geometry/polygon/contact.h"

bool tmxi_add_figure(tmxi_shapes *figures, const tmxi_shapes *from, const tmxi_shape *shape,
                     tmxi_point shift) {
    enum { SIDES = 32 };
    if (shape->kind != TMXI_CIRCLE) {
        return tmxi_shapes_copy_moved(figures, from, shape, shift);
    }
    const tmxi_corner *square = tmxi_corners_of(from, shape);
    tmxi_point centre = tmxi_plus(tmxi_times(tmxi_plus(square[0].at, square[1].at), 0.5), shift);
    double radius = (square[1].at.x - square[0].at.x) / 2;
    tmxi_point points[SIDES];
    for (size_t i = 0; i < SIDES; i++) {
        points[i] =
            tmxi_plus(centre, tmxi_times(tmxi_rotate(360.0 * (double)i / SIDES).across, radius));
    }
    tmxi_shape model = *shape;
    model.kind = TMXI_CONVEX;
    return tmxi_shapes_add_points(figures, model, points, SIDES);
}

bool tmxi_add_span(tmxi_shapes *figures, const tmxi_lattice *lattice, tmxi_run span,
                   tmxi_point shift) {
    tmxi_shape model = {.kind = TMXI_CONVEX, .building = span.building, .material = span.material};
    if (!tmxi_lattice_is_shifted(lattice)) {
        tmxi_affine plane = lattice->plane;
        plane.origin = tmxi_plus(plane.origin, shift);
        return tmxi_shapes_add_squares(figures, model, &plane,
                                       (tmxi_rect){span.start, span.y, span.end - span.start, 1});
    }
    tmxi_point corners[TMXI_MOST_CELL_CORNERS];
    size_t count = tmxi_lattice_outline(lattice, (tmxi_cell){span.start, span.y}, corners);
    for (size_t i = 0; i < count; i++) {
        corners[i] = tmxi_plus(corners[i], shift);
    }
    return tmxi_shapes_add_points(figures, model, corners, count);
}

tmxi_bounds tmxi_figure_bounds(tmxi_figure figure, tmxi_point shift, double margin) {
    tmxi_bounds box = tmxi_ring_bounds(figure.corners, figure.count);
    return (tmxi_bounds){tmxi_plus(box.least, (tmxi_point){shift.x - margin, shift.y - margin}),
                         tmxi_plus(box.most, (tmxi_point){shift.x + margin, shift.y + margin})};
}

static size_t count_sides(tmxi_figure figure) {
    return figure.count - figure.is_line;
}

static tmxi_point corner_of(tmxi_figure figure, size_t index) {
    return figure.corners[index < figure.count ? index : 0].at;
}

/* How far a point lies on the inner side of a side's line. */
static double depth_behind(tmxi_figure area, size_t side, tmxi_point point) {
    tmxi_point from = corner_of(area, side);
    tmxi_point to = corner_of(area, side + 1);
    double length = tmxi_distance(from, to);
    return length > 0 ? tmxi_cross(tmxi_minus(to, from), tmxi_minus(point, from)) / length
                      : HUGE_VAL;
}

/* Cyrus and Beck's clipping. */
tmxi_stretch tmxi_stretch_in(tmxi_figure area, double margin, tmxi_point from, tmxi_point to) {
    tmxi_stretch inside = {0, 1};
    for (size_t side = 0; side < area.count && inside.from < inside.to; side++) {
        double start = depth_behind(area, side, from) + margin;
        double end = depth_behind(area, side, to) + margin;
        if (start < 0 && end < 0) {
            inside.to = 0;
        } else if (start < 0) {
            inside.from = fmax(inside.from, start / (start - end));
        } else if (end < 0) {
            inside.to = fmin(inside.to, start / (start - end));
        }
    }
    return inside;
}

/* Whether more than `length` of any one side of a figure lies in the grown area. */
static bool has_side_in(tmxi_figure area, double margin, tmxi_figure figure, double length) {
    bool has = false;
    for (size_t side = 0; !has && side < count_sides(figure); side++) {
        tmxi_point from = corner_of(figure, side);
        tmxi_point to = corner_of(figure, side + 1);
        tmxi_stretch inside = tmxi_stretch_in(area, margin, from, to);
        has = (inside.to - inside.from) * tmxi_distance(from, to) > length;
    }
    return has;
}

static bool has_end_on(tmxi_figure line, tmxi_figure other) {
    const tmxi_point ends[] = {corner_of(line, 0), corner_of(line, line.count - 1)};
    bool has = false;
    for (size_t i = 0; !has && i < 2 * count_sides(other); i++) {
        tmxi_point nearest =
            tmxi_nearest_on(corner_of(other, i / 2), corner_of(other, i / 2 + 1), ends[i % 2]);
        has = tmxi_distance(nearest, ends[i % 2]) <= TMXI_TOUCHING;
    }
    return has;
}

bool tmxi_figures_touch(tmxi_figure one, tmxi_figure other, bool by_corners) {
    if (one.is_line && other.is_line) {
        return has_end_on(one, other) || has_end_on(other, one);
    }
    /* Where two corners meet, a short stretch of each side lies in the other's margin. */
    double length = by_corners || one.is_line || other.is_line ? 0 : 8 * TMXI_TOUCHING;
    return (!one.is_line && has_side_in(one, TMXI_TOUCHING, other, length)) ||
           (!other.is_line && has_side_in(other, TMXI_TOUCHING, one, length));
}

/* Whether all of a figure lies outside one side of an area. */
static bool has_parting_side(tmxi_figure area, tmxi_figure figure) {
    bool parts = false;
    for (size_t side = 0; !parts && side < area.count; side++) {
        parts = true;
        for (size_t i = 0; parts && i < figure.count; i++) {
            parts = depth_behind(area, side, figure.corners[i].at) <= TMXI_TOUCHING;
        }
    }
    return parts;
}

bool tmxi_area_overlaps(tmxi_figure area, tmxi_figure figure) {
    return figure.is_line ? has_side_in(area, -TMXI_TOUCHING, figure, 0)
                          : !has_parting_side(area, figure) && !has_parting_side(figure, area);
}

bool tmxi_area_holds(tmxi_figure area, tmxi_figure figure) {
    bool holds = true;
    for (size_t i = 0; holds && i < figure.count; i++) {
        holds = tmxi_ring_depth(area.corners, area.count, figure.corners[i].at) >= -TMXI_TOUCHING;
    }
    return holds;
}
