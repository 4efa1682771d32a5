#include "geometry/polygon/snap.h"

#include "geometry/polygon/ring.h"

static tmxi_point snap_to_hexagon(const tmxi_lattice *lattice, tmxi_point point, double reach) {
    tmxi_point corners[TMXI_MOST_CELL_CORNERS];
    size_t count = tmxi_lattice_outline(lattice, (tmxi_cell){0, 0}, corners);
    tmxi_point nearest = point;
    bool was_near = false;
    for (size_t i = 0; i <= count; i++) {
        tmxi_point on_edge = tmxi_nearest_on(corners[i % count], corners[(i + 1) % count], point);
        bool is_near = tmxi_distance(point, on_edge) <= reach;
        if (is_near && was_near) {
            return corners[i % count];
        }
        nearest = is_near ? on_edge : nearest;
        was_near = is_near;
    }
    return nearest;
}

tmxi_point tmxi_snap(const tmxi_lattice *lattice, tmxi_point point, double reach) {
    reach += 1 / TMXI_STEPS_PER_PIXEL;
    if (lattice->kind == TMXI_HEXAGON) {
        return snap_to_hexagon(lattice, point, reach);
    }
    const tmxi_affine *plane = &lattice->plane;
    tmxi_affine inverse = tmxi_inverse(*plane);
    tmxi_point at = tmxi_apply(&inverse, point);
    double area = fabs(tmxi_determinant(plane));
    if (fabs(at.x - round(at.x)) * area <= reach * sqrt(tmxi_dot(plane->down, plane->down))) {
        at.x = round(at.x);
    }
    if (fabs(at.y - round(at.y)) * area <= reach * sqrt(tmxi_dot(plane->across, plane->across))) {
        at.y = round(at.y);
    }
    return tmxi_apply(plane, at);
}
