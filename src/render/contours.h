/* A path to fill or stroke: a list of open or closed polylines. */
#pragma once

#include "base/canvas.h"
#include "geometry/grid/runs.h"

typedef struct {
    size_t first, count; /* Its range of points. A single point is drawn as a dot. */
    bool is_closed;
} tmxi_line;

/* When memory runs out, `failed` is set and stays set, as in a tmxi_buffer. */
typedef struct {
    tmxi_affine view; /* Transforms each point as it is added. */
    TMXI_ARRAY(tmxi_point) points;
    TMXI_ARRAY(tmxi_line) lines;
    bool failed;
} tmxi_contours;

void tmxi_contours_begin(tmxi_contours *contours, bool is_closed);
void tmxi_contours_to(tmxi_contours *contours, tmxi_point point);
void tmxi_contours_line(tmxi_contours *contours, bool is_closed, const tmxi_point *points,
                        size_t count);
void tmxi_contours_box(tmxi_contours *contours, tmxi_point corner, tmxi_point size);

/* Vertex `step` of a regular polygon of `steps` vertices, clockwise on screen. */
tmxi_point tmxi_around(tmxi_point centre, double radius, int step, int steps);

void tmxi_contours_measure(const tmxi_contours *contours, tmxi_bounds *bounds);

static inline void tmxi_contours_clear(tmxi_contours *contours) {
    contours->points.count = contours->lines.count = 0;
}

void tmxi_contours_free(tmxi_contours *contours);
