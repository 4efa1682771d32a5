/* A scanline fill: where edges cross each of several lines through a row of pixels, sorted, gives
 * the spans inside. A stroke is a rectangle for each segment. */
#include "output/picture/brush.h"

#include <stdlib.h>

enum { LINES = 8, STEPS = 256 }; /* Through a pixel, and along it. */
enum { DOT_POINTS = 16, STROKE_BATCH = 4096 };

static int32_t lines_of(const tmxi_brush *brush) {
    return brush->is_smooth ? LINES : 1;
}

static double within(double value, double most) {
    return !(value > 0) ? 0 : value < most ? value : most;
}

static void add_edge(tmxi_brush *brush, tmxi_point from, tmxi_point to) {
    bool goes_down = from.y < to.y;
    tmxi_point top = goes_down ? from : to;
    tmxi_point bottom = goes_down ? to : from;
    double lines = lines_of(brush);
    double all = brush->canvas->height * lines;
    size_t first = (size_t)within(tmxi_pixel_after(top.y * lines), all);
    size_t end = (size_t)within(tmxi_pixel_after(bottom.y * lines), all);
    brush->failed = brush->failed || (first < end && !TMXI_RESERVE(brush->crossings, end - first));
    for (size_t line = first; line < end && !brush->failed; line++) {
        double x = top.x +
                   (bottom.x - top.x) * (((double)line + 0.5) / lines - top.y) / (bottom.y - top.y);
        x = within(brush->is_smooth ? x : tmxi_pixel_after(x), brush->canvas->width);
        brush->crossings.items[brush->crossings.count++] =
            (tmxi_pair){(uint64_t)line << 32 | (uint32_t)(x * STEPS), goes_down};
    }
}

static void add_ring(tmxi_brush *brush, const tmxi_point *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_edge(brush, points[i], points[i + 1 < count ? i + 1 : 0]);
    }
}

static bool is_hatched(unsigned hatch, int32_t x, int32_t y) {
    x %= TMXI_HATCH_STEP;
    y %= TMXI_HATCH_STEP;
    return !hatch || (hatch & TMXI_RISING && x + y == TMXI_HATCH_STEP - 1) ||
           (hatch & TMXI_FALLING && x == y) || (hatch & TMXI_LEVEL && y == 2) ||
           (hatch & TMXI_PLUMB && x == 2);
}

static void paint_row(tmxi_brush *brush, tmxi_run span, tmxi_pixel pixel, unsigned hatch) {
    tmxi_pixel *row = tmxi_canvas_row(brush->canvas, span.y);
    uint32_t scale = LINES / (uint32_t)lines_of(brush) * 255;
    int32_t coverage = 0;
    for (int32_t x = span.start; x < span.end; x++) {
        coverage += brush->changes[x];
        brush->changes[x] = 0;
        if (coverage && is_hatched(hatch, x, span.y)) {
            row[x] =
                tmxi_over(tmxi_fade(pixel, (uint32_t)coverage * scale / (LINES * STEPS)), row[x]);
        }
    }
}

/* Paints what the edges so far wind around, and forgets them. */
static void paint(tmxi_brush *brush, tmxi_colour colour, unsigned hatch) {
    if (!brush->changes) {
        brush->changes = tmxi_allocate((size_t)brush->canvas->width + 2, sizeof *brush->changes);
    }
    const tmxi_pair *crossings = brush->crossings.items;
    size_t count = brush->crossings.count;
    brush->failed =
        brush->failed || !brush->changes || !tmxi_sort(brush->crossings.items, count, UINT64_MAX);
    brush->crossings.count = 0;
    for (size_t i = 0; i < count && !brush->failed;) {
        tmxi_run span = {(int32_t)(crossings[i].key >> 32) / lines_of(brush), INT32_MAX, 0};
        uint64_t next_row = (uint64_t)(span.y + 1) * (uint64_t)lines_of(brush) << 32;
        for (int64_t winding = 0; i < count && crossings[i].key < next_row; i++) {
            int32_t sign = !winding; /* 1 on the way in, and -1 on the way out. */
            winding += crossings[i].value ? 1 : -1;
            sign -= !winding;
            int32_t x = (int32_t)(crossings[i].key & UINT32_MAX) / STEPS;
            int32_t part = (int32_t)(crossings[i].key % STEPS);
            brush->changes[x] += sign * (STEPS - part);
            brush->changes[x + 1] += sign * part;
            span.start = x < span.start ? x : span.start;
            span.end = x + 2 > span.end ? x + 2 : span.end;
        }
        paint_row(brush, span, tmxi_pixel_of(colour), hatch);
    }
}

void tmxi_brush_fill(tmxi_brush *brush, const tmxi_trace *trace, tmxi_colour colour,
                     unsigned hatch) {
    for (size_t i = 0; i < trace->lines.count; i++) {
        const tmxi_line *line = &trace->lines.items[i];
        if (line->is_closed && line->count) {
            add_ring(brush, trace->points.items + line->first, line->count);
        }
    }
    paint(brush, colour, hatch);
}

static void add_segment(tmxi_brush *brush, tmxi_point from, tmxi_point to, double width) {
    double length = tmxi_distance(from, to);
    if (length > 0) {
        tmxi_point along = tmxi_times(tmxi_minus(to, from), width / 2 / length);
        tmxi_point aside = {-along.y, along.x};
        from = tmxi_minus(from, along);
        to = tmxi_plus(to, along);
        add_ring(brush,
                 (tmxi_point[]){tmxi_minus(from, aside), tmxi_minus(to, aside),
                                tmxi_plus(to, aside), tmxi_plus(from, aside)},
                 4);
    }
}

static void add_dot(tmxi_brush *brush, tmxi_point centre, double width) {
    tmxi_point points[DOT_POINTS];
    for (int i = 0; i < DOT_POINTS; i++) {
        points[i] = tmxi_around(centre, width / 2, i, DOT_POINTS);
    }
    add_ring(brush, points, DOT_POINTS);
}

void tmxi_brush_stroke(tmxi_brush *brush, const tmxi_trace *trace, tmxi_colour colour,
                       double width) {
    for (size_t l = 0; l < trace->lines.count; l++) {
        const tmxi_line *line = &trace->lines.items[l];
        for (size_t i = 0; i < line->count; i++) {
            const tmxi_point *points = trace->points.items + line->first;
            if (line->count == 1) {
                add_dot(brush, points[0], width);
            } else if (line->is_closed || i + 1 < line->count) {
                add_segment(brush, points[i], points[(i + 1) % line->count], width);
            }
            if (brush->crossings.count > STROKE_BATCH) {
                paint(brush, colour, 0);
            }
        }
    }
    paint(brush, colour, 0);
}

bool tmxi_brush_end(tmxi_brush *brush) {
    free(brush->crossings.items);
    free(brush->changes);
    return !brush->failed;
}
