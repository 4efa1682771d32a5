#include "render/contours.h"

#include <stdlib.h>

void tmxi_contours_begin(tmxi_contours *contours, bool is_closed) {
    tmxi_line line = {.first = contours->points.count, .is_closed = is_closed};
    contours->failed |= !TMXI_PUSH(contours->lines, line);
}

void tmxi_contours_to(tmxi_contours *contours, tmxi_point point) {
    contours->failed =
        contours->failed || !TMXI_PUSH(contours->points, tmxi_apply(&contours->view, point));
    if (!contours->failed) {
        contours->lines.items[contours->lines.count - 1].count++;
    }
}

void tmxi_contours_line(tmxi_contours *contours, bool is_closed, const tmxi_point *points,
                        size_t count) {
    tmxi_contours_begin(contours, is_closed);
    for (size_t i = 0; i < count; i++) {
        tmxi_contours_to(contours, points[i]);
    }
}

void tmxi_contours_box(tmxi_contours *contours, tmxi_point corner, tmxi_point size) {
    tmxi_point end = tmxi_plus(corner, size);
    tmxi_contours_line(contours, true,
                       (tmxi_point[]){corner, {end.x, corner.y}, end, {corner.x, end.y}}, 4);
}

tmxi_point tmxi_around(tmxi_point centre, double radius, int step, int steps) {
    return tmxi_plus(centre, tmxi_times(tmxi_rotate(360.0 * step / steps).across, radius));
}

void tmxi_contours_measure(const tmxi_contours *contours, tmxi_bounds *bounds) {
    for (size_t i = 0; i < contours->points.count; i++) {
        tmxi_bounds_add(bounds, contours->points.items[i]);
    }
}

void tmxi_contours_free(tmxi_contours *contours) {
    free(contours->points.items);
    free(contours->lines.items);
}
