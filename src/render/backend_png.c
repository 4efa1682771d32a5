#include "render/backend.h"

#include <stdlib.h>

#include "base/png_file.h"
#include "render/font.h"
#include "render/sprite.h"

typedef struct {
    tmxi_backend backend;
    tmxi_canvas canvas;
    tmxi_rasterizer rasterizer;
    tmxi_contours letters;
} png_backend;

static void fill(tmxi_backend *backend, const tmxi_contours *contours, tmxi_colour colour,
                 unsigned hatch) {
    tmxi_rasterizer_fill(&((png_backend *)backend)->rasterizer, contours, colour, hatch);
}

static void stroke(tmxi_backend *backend, const tmxi_contours *contours, tmxi_colour colour,
                   double width) {
    tmxi_rasterizer_stroke(&((png_backend *)backend)->rasterizer, contours, colour, width);
}

static void write_text(tmxi_backend *backend, tmxi_point start, double size, tmxi_colour colour,
                       const char *text) {
    tmxi_contours *letters = &((png_backend *)backend)->letters;
    tmxi_contours_clear(letters);
    tmxi_contours_text(letters, start, size, text);
    stroke(backend, letters, colour, size / 12);
}

static void draw_image(tmxi_backend *backend, const tmxi_canvas *image, tmxi_point corner,
                       double zoom) {
    tmxi_sprite sprite = {.image = *image,
                          .part = {0, 0, image->width, image->height},
                          .place = tmxi_scale(zoom, zoom),
                          .tint = TMXI_WHITE,
                          .opacity = 255};
    tmxi_sprite_draw(&sprite, tmxi_translate(corner.x, corner.y),
                     &((png_backend *)backend)->canvas);
}

static void group(tmxi_backend *backend, const char *title) {
    (void)backend, (void)title;
}

static bool end(tmxi_backend *backend, tmxi_buffer *out, tmxc_error *error) {
    png_backend *state = (png_backend *)backend;
    bool ok = tmxi_rasterizer_end(&state->rasterizer) && !state->letters.failed
                  ? tmxi_png_write(&state->canvas, out, error)
                  : tmxi_no_memory(error);
    tmxi_contours_free(&state->letters);
    free(state->canvas.pixels);
    free(state);
    return ok;
}

tmxi_backend *tmxi_png_backend(int32_t width, int32_t height) {
    png_backend *state = tmxi_allocate(1, sizeof *state);
    if (!state || !tmxi_canvas_make(&state->canvas, width, height)) {
        free(state);
        return NULL;
    }
    state->backend = (tmxi_backend){.fill = fill,
                                    .stroke = stroke,
                                    .text = write_text,
                                    .image = draw_image,
                                    .group = group,
                                    .end = end};
    state->rasterizer = (tmxi_rasterizer){.canvas = &state->canvas, .is_smooth = true};
    state->letters.view = tmxi_translate(0, 0);
    return &state->backend;
}
