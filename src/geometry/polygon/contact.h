/* How two shapes lie to each other, to within TMXI_TOUCHING. Each is a line, or convex. */
#pragma once

#include "geometry/polygon/shape.h"

/* Shapes may lie so that each must be compared with all others. This bounds the comparisons. */
enum { TMXI_MAX_WORK = 50000000 };

typedef struct {
    const tmxi_corner *corners;
    size_t count;
    bool is_line;
} tmxi_figure;

/* The shape must be no circle. The view is valid until a shape is added. */
static inline tmxi_figure tmxi_figure_of(const tmxi_shapes *shapes, size_t index) {
    const tmxi_shape *shape = &shapes->list.items[index];
    return (tmxi_figure){tmxi_corners_of(shapes, shape), shape->count, shape->kind == TMXI_LINE};
}

/* Adds a moved copy of a shape, which is a polygon if that is a circle. */
bool tmxi_add_figure(tmxi_shapes *figures, const tmxi_shapes *from, const tmxi_shape *shape,
                     tmxi_point shift);

/* Adds a span of cells, as tmxi_next_span gives them, moved. */
bool tmxi_add_span(tmxi_shapes *figures, const tmxi_lattice *lattice, tmxi_run span,
                   tmxi_point shift);

/* The bounds of a figure, moved, and grown by `margin`. */
tmxi_bounds tmxi_figure_bounds(tmxi_figure figure, tmxi_point shift, double margin);

/* Whether they overlap or touch. Two areas that meet only in a point do so only if `by_corners`. */
bool tmxi_figures_touch(tmxi_figure one, tmxi_figure other, bool by_corners);

/* Whether `area` reaches into a figure, and whether it holds all of it. */
bool tmxi_area_overlaps(tmxi_figure area, tmxi_figure figure);
bool tmxi_area_holds(tmxi_figure area, tmxi_figure figure);

/* A stretch of a segment, in shares of its length. It is empty unless `from` is below `to`. */
typedef struct {
    double from, to;
} tmxi_stretch;

/* The stretch of a segment that lies in an area, once that has grown by `margin`. */
tmxi_stretch tmxi_stretch_in(tmxi_figure area, double margin, tmxi_point from, tmxi_point to);
