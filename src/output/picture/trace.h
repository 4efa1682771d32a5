/* Lines to fill or stroke. */
#ifndef TMXI_OUTPUT_PICTURE_TRACE_H
#define TMXI_OUTPUT_PICTURE_TRACE_H

#include "base/array.h"
#include "output/picture/canvas.h"

typedef struct {
    size_t first, count; /* Its points. One alone is a dot. */
    bool is_closed;
} tmxi_line;

/* When memory runs out `failed` is set and stays, as in a buffer. */
typedef struct {
    tmxi_affine view; /* Each point that is added goes through it. */
    TMXI_ARRAY(tmxi_point) points;
    TMXI_ARRAY(tmxi_line) lines;
    bool failed;
} tmxi_trace;

void tmxi_trace_begin(tmxi_trace *trace, bool is_closed);
void tmxi_trace_to(tmxi_trace *trace, tmxi_point point);
void tmxi_trace_line(tmxi_trace *trace, bool is_closed, const tmxi_point *points, size_t count);
void tmxi_trace_box(tmxi_trace *trace, tmxi_point corner, tmxi_point size);

/* The point of a circle that lies `step` of `steps` around it, clockwise on screen. */
tmxi_point tmxi_around(tmxi_point centre, double radius, int step, int steps);

void tmxi_trace_measure(const tmxi_trace *trace, tmxi_bounds *bounds);

static inline void tmxi_trace_clear(tmxi_trace *trace) {
    trace->points.count = trace->lines.count = 0;
}

void tmxi_trace_free(tmxi_trace *trace);

#endif
