/* A scanline fill. Each row of pixels is sampled by several scanlines, whose sorted crossings with
 * the edges give the spans inside. A stroke is filled as a rectangle for each segment. */
#include "render/rasterizer.h"

#include <stdlib.h>

enum { SCANLINES = 8, STEPS = 256 }; /* Scanlines in a pixel, and subpixel steps along x. */
enum { DOT_POINTS = 16, STROKE_BATCH = 4096 };

static int32_t scanlines_of(const tmxi_rasterizer *rasterizer) {
    return rasterizer->is_smooth ? SCANLINES : 1;
}

static double clamp(double value, double most) {
    return !(value > 0) ? 0 : value < most ? value : most;
}

static void add_edge(tmxi_rasterizer *rasterizer, tmxi_point from, tmxi_point to) {
    bool goes_down = from.y < to.y;
    tmxi_point top = goes_down ? from : to;
    tmxi_point bottom = goes_down ? to : from;
    double lines = scanlines_of(rasterizer);
    double all = rasterizer->canvas->height * lines;
    size_t first = (size_t)clamp(tmxi_pixel_after(top.y * lines), all);
    size_t end = (size_t)clamp(tmxi_pixel_after(bottom.y * lines), all);
    rasterizer->failed =
        rasterizer->failed || (first < end && !TMXI_RESERVE(rasterizer->crossings, end - first));
    for (size_t line = first; line < end && !rasterizer->failed; line++) {
        double x = top.x +
                   (bottom.x - top.x) * (((double)line + 0.5) / lines - top.y) / (bottom.y - top.y);
        x = clamp(rasterizer->is_smooth ? x : tmxi_pixel_after(x), rasterizer->canvas->width);
        rasterizer->crossings.items[rasterizer->crossings.count++] =
            (tmxi_pair){(uint64_t)line << 32 | (uint32_t)(x * STEPS), goes_down};
    }
}

static void add_ring(tmxi_rasterizer *rasterizer, const tmxi_point *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_edge(rasterizer, points[i], points[i + 1 < count ? i + 1 : 0]);
    }
}

static bool is_hatched(unsigned hatch, int32_t x, int32_t y) {
    x %= TMXI_HATCH_STEP;
    y %= TMXI_HATCH_STEP;
    return !hatch || (hatch & TMXI_RISING && x + y == TMXI_HATCH_STEP - 1) ||
           (hatch & TMXI_FALLING && x == y) || (hatch & TMXI_HORIZONTAL && y == 2) ||
           (hatch & TMXI_VERTICAL && x == 2);
}

static void paint_row(tmxi_rasterizer *rasterizer, tmxi_run span, tmxi_pixel pixel,
                      unsigned hatch) {
    tmxi_pixel *row = tmxi_canvas_row(rasterizer->canvas, span.y);
    uint32_t scale = SCANLINES / (uint32_t)scanlines_of(rasterizer) * 255;
    int32_t coverage = 0;
    for (int32_t x = span.start; x < span.end; x++) {
        coverage += rasterizer->changes[x];
        rasterizer->changes[x] = 0;
        if (coverage && is_hatched(hatch, x, span.y)) {
            row[x] = tmxi_over(tmxi_fade(pixel, (uint32_t)coverage * scale / (SCANLINES * STEPS)),
                               row[x]);
        }
    }
}

/* Fills the edges added so far, and clears them. */
static void paint(tmxi_rasterizer *rasterizer, tmxi_colour colour, unsigned hatch) {
    if (!rasterizer->changes) {
        rasterizer->changes =
            tmxi_allocate((size_t)rasterizer->canvas->width + 2, sizeof *rasterizer->changes);
    }
    const tmxi_pair *crossings = rasterizer->crossings.items;
    size_t count = rasterizer->crossings.count;
    rasterizer->failed = rasterizer->failed || !rasterizer->changes ||
                         !tmxi_sort(rasterizer->crossings.items, count, UINT64_MAX);
    rasterizer->crossings.count = 0;
    for (size_t i = 0; i < count && !rasterizer->failed;) {
        tmxi_run span = {.y = (int32_t)(crossings[i].key >> 32) / scanlines_of(rasterizer),
                         .start = INT32_MAX,
                         .end = 0};
        uint64_t next_row = (uint64_t)(span.y + 1) * (uint64_t)scanlines_of(rasterizer) << 32;
        for (int64_t winding = 0; i < count && crossings[i].key < next_row; i++) {
            int32_t sign = !winding; /* 1 on the way in, and -1 on the way out. */
            winding += crossings[i].value ? 1 : -1;
            sign -= !winding;
            int32_t x = (int32_t)(crossings[i].key & UINT32_MAX) / STEPS;
            int32_t part = (int32_t)(crossings[i].key % STEPS);
            rasterizer->changes[x] += sign * (STEPS - part);
            rasterizer->changes[x + 1] += sign * part;
            span.start = x < span.start ? x : span.start;
            span.end = x + 2 > span.end ? x + 2 : span.end;
        }
        paint_row(rasterizer, span, tmxi_premultiply(colour), hatch);
    }
}

void tmxi_rasterizer_fill(tmxi_rasterizer *rasterizer, const tmxi_contours *contours,
                          tmxi_colour colour, unsigned hatch) {
    for (size_t i = 0; i < contours->lines.count; i++) {
        const tmxi_line *line = &contours->lines.items[i];
        if (line->is_closed && line->count) {
            add_ring(rasterizer, contours->points.items + line->first, line->count);
        }
    }
    paint(rasterizer, colour, hatch);
}

static void add_segment(tmxi_rasterizer *rasterizer, tmxi_point from, tmxi_point to, double width) {
    double length = tmxi_distance(from, to);
    if (length > 0) {
        tmxi_point along = tmxi_times(tmxi_minus(to, from), width / 2 / length);
        tmxi_point aside = {-along.y, along.x};
        from = tmxi_minus(from, along);
        to = tmxi_plus(to, along);
        add_ring(rasterizer,
                 (tmxi_point[]){tmxi_minus(from, aside), tmxi_minus(to, aside),
                                tmxi_plus(to, aside), tmxi_plus(from, aside)},
                 4);
    }
}

static void add_dot(tmxi_rasterizer *rasterizer, tmxi_point centre, double width) {
    tmxi_point points[DOT_POINTS];
    for (int i = 0; i < DOT_POINTS; i++) {
        points[i] = tmxi_around(centre, width / 2, i, DOT_POINTS);
    }
    add_ring(rasterizer, points, DOT_POINTS);
}

void tmxi_rasterizer_stroke(tmxi_rasterizer *rasterizer, const tmxi_contours *contours,
                            tmxi_colour colour, double width) {
    for (size_t l = 0; l < contours->lines.count; l++) {
        const tmxi_line *line = &contours->lines.items[l];
        for (size_t i = 0; i < line->count; i++) {
            const tmxi_point *points = contours->points.items + line->first;
            if (line->count == 1) {
                add_dot(rasterizer, points[0], width);
            } else if (line->is_closed || i + 1 < line->count) {
                add_segment(rasterizer, points[i], points[(i + 1) % line->count], width);
            }
            if (rasterizer->crossings.count > STROKE_BATCH) {
                paint(rasterizer, colour, 0);
            }
        }
    }
    paint(rasterizer, colour, 0);
}

bool tmxi_rasterizer_end(tmxi_rasterizer *rasterizer) {
    free(rasterizer->crossings.items);
    free(rasterizer->changes);
    return !rasterizer->failed;
}
