#include "output/picture/trace.h"

#include <stdlib.h>

void tmxi_trace_begin(tmxi_trace *trace, bool is_closed) {
    trace->failed |= !TMXI_PUSH(trace->lines, (tmxi_line){trace->points.count, 0, is_closed});
}

void tmxi_trace_to(tmxi_trace *trace, tmxi_point point) {
    trace->failed = trace->failed || !TMXI_PUSH(trace->points, tmxi_apply(&trace->view, point));
    if (!trace->failed) {
        trace->lines.items[trace->lines.count - 1].count++;
    }
}

void tmxi_trace_line(tmxi_trace *trace, bool is_closed, const tmxi_point *points, size_t count) {
    tmxi_trace_begin(trace, is_closed);
    for (size_t i = 0; i < count; i++) {
        tmxi_trace_to(trace, points[i]);
    }
}

void tmxi_trace_box(tmxi_trace *trace, tmxi_point corner, tmxi_point size) {
    tmxi_point end = tmxi_plus(corner, size);
    tmxi_trace_line(trace, true, (tmxi_point[]){corner, {end.x, corner.y}, end, {corner.x, end.y}},
                    4);
}

tmxi_point tmxi_around(tmxi_point centre, double radius, int step, int steps) {
    return tmxi_plus(centre, tmxi_times(tmxi_turn(360.0 * step / steps).across, radius));
}

void tmxi_trace_measure(const tmxi_trace *trace, tmxi_bounds *bounds) {
    for (size_t i = 0; i < trace->points.count; i++) {
        tmxi_bounds_add(bounds, trace->points.items[i]);
    }
}

void tmxi_trace_free(tmxi_trace *trace) {
    free(trace->points.items);
    free(trace->lines.items);
}
