#include "output/picture/pen.h"

#include <stdlib.h>

#include "output/picture/font.h"
#include "output/picture/png_file.h"
#include "output/picture/sprite.h"

typedef struct {
    tmxi_pen pen;
    tmxi_canvas canvas;
    tmxi_brush brush;
    tmxi_trace letters;
} png_pen;

static void fill(tmxi_pen *pen, const tmxi_trace *trace, tmxi_colour colour, unsigned hatch) {
    tmxi_brush_fill(&((png_pen *)pen)->brush, trace, colour, hatch);
}

static void stroke(tmxi_pen *pen, const tmxi_trace *trace, tmxi_colour colour, double width) {
    tmxi_brush_stroke(&((png_pen *)pen)->brush, trace, colour, width);
}

static void write_text(tmxi_pen *pen, tmxi_point start, double size, tmxi_colour colour,
                       const char *text) {
    tmxi_trace *letters = &((png_pen *)pen)->letters;
    tmxi_trace_clear(letters);
    tmxi_trace_text(letters, start, size, text);
    stroke(pen, letters, colour, size / 12);
}

static void draw_image(tmxi_pen *pen, const tmxi_canvas *image, tmxi_point corner, double zoom) {
    tmxi_sprite sprite = {
        *image, {0, 0, image->width, image->height}, tmxi_scale(zoom, zoom), TMXI_WHITE, 255};
    tmxi_sprite_draw(&sprite, tmxi_move(corner.x, corner.y), &((png_pen *)pen)->canvas);
}

static void group(tmxi_pen *pen, const char *title) {
    (void)pen, (void)title;
}

static bool end(tmxi_pen *pen, tmxi_buffer *out, tmxi_error *error) {
    png_pen *state = (png_pen *)pen;
    bool ok = tmxi_brush_end(&state->brush) && !state->letters.failed
                  ? tmxi_png_write(&state->canvas, out, error)
                  : tmxi_no_memory(error);
    tmxi_trace_free(&state->letters);
    free(state->canvas.pixels);
    free(state);
    return ok;
}

tmxi_pen *tmxi_png_pen(int32_t width, int32_t height) {
    png_pen *state = tmxi_allocate(1, sizeof *state);
    if (!state || !tmxi_canvas_make(&state->canvas, width, height)) {
        free(state);
        return NULL;
    }
    state->pen = (tmxi_pen){fill, stroke, write_text, draw_image, group, end};
    state->brush = (tmxi_brush){&state->canvas, true};
    state->letters.view = tmxi_move(0, 0);
    return &state->pen;
}
