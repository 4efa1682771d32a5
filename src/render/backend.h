/* The drawing interface of previews. There is a backend for SVG and one for PNG. */
#pragma once

#include "base/error.h"
#include "render/rasterizer.h"

/* A fill with more points may be drawn in parts, and its holes then be filled too. */
enum { TMXI_MOST_FILL_POINTS = 200000 };

typedef struct tmxi_backend tmxi_backend;

/* Coordinates are in the picture's pixels. Failures are reported only by `end`. */
struct tmxi_backend {
    void (*fill)(tmxi_backend *backend, const tmxi_contours *contours, tmxi_colour colour,
                 unsigned hatch);
    void (*stroke)(tmxi_backend *backend, const tmxi_contours *contours, tmxi_colour colour,
                   double width);
    void (*text)(tmxi_backend *backend, tmxi_point start, double size, tmxi_colour colour,
                 const char *text);
    /* Every call must pass the same image and zoom. */
    void (*image)(tmxi_backend *backend, const tmxi_canvas *image, tmxi_point corner, double zoom);
    /* Begins a group, whose title a viewer may show under the pointer; with NULL, ends it. */
    void (*group)(tmxi_backend *backend, const char *title);
    /* Writes the file's bytes to an empty buffer, and frees the backend. */
    bool (*end)(tmxi_backend *backend, tmxi_buffer *out, tmxc_error *error);
};

/* NULL when out of memory. */
tmxi_backend *tmxi_svg_backend(int32_t width, int32_t height, const char *title);
tmxi_backend *tmxi_png_backend(int32_t width, int32_t height);
