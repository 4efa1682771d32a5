/* ARGB images in memory, and alpha compositing. */
#pragma once

#include "base/array.h"
#include "base/plane.h"
#include "tmxcollider.h"

/* Limits for any image that is read or made. */
#define TMXI_MAX_IMAGE_SIDE 32768
#define TMXI_MAX_IMAGE_PIXELS 268435456 /* 16384 by 16384. */

#define TMXI_WHITE 0xFFFFFFFFU

/* Both are 0xAARRGGBB. A colour has straight alpha, and a pixel premultiplied alpha. */
typedef uint32_t tmxi_colour;
typedef uint32_t tmxi_pixel;

/* Release it with free(canvas.pixels). */
typedef struct {
    tmxi_pixel *pixels;
    int32_t width, height;
} tmxi_canvas;

static inline bool tmxi_canvas_may_be(double width, double height) {
    return width <= TMXI_MAX_IMAGE_SIDE && height <= TMXI_MAX_IMAGE_SIDE &&
           width * height <= TMXI_MAX_IMAGE_PIXELS;
}

/* Allocates a transparent canvas. False when out of memory. */
bool tmxi_canvas_make(tmxi_canvas *canvas, int32_t width, int32_t height);

static inline tmxi_pixel *tmxi_canvas_row(const tmxi_canvas *canvas, int32_t y) {
    return canvas->pixels + (size_t)y * (size_t)canvas->width;
}

/* Multiplies all four channels by `alpha` / 255, rounding to nearest. */
static inline tmxi_pixel tmxi_fade(tmxi_pixel pixel, uint32_t alpha) {
    uint32_t even = (pixel & 0x00FF00FFU) * alpha + 0x00800080U;
    uint32_t odd = (pixel >> 8 & 0x00FF00FFU) * alpha + 0x00800080U;
    even = (even + (even >> 8 & 0x00FF00FFU)) >> 8 & 0x00FF00FFU;
    return even | ((odd + (odd >> 8 & 0x00FF00FFU)) & 0xFF00FF00U);
}

static inline tmxi_pixel tmxi_over(tmxi_pixel top, tmxi_pixel bottom) {
    return top >> 24 == 255 ? top : top + tmxi_fade(bottom, 255 - (top >> 24));
}

tmxi_pixel tmxi_premultiply(tmxi_colour colour);
tmxi_colour tmxi_unpremultiply(tmxi_pixel pixel);

/* Multiplies channel by channel. */
tmxi_pixel tmxi_multiply(tmxi_pixel one, tmxi_pixel other);

/* Reads [#][AA]RRGGBB, and leaves `colour` as it is for any other text. */
void tmxi_colour_read(const char *text, tmxi_colour *colour);

/* The index of the first pixel whose centre lies past `edge`. */
static inline double tmxi_pixel_after(double edge) {
    return floor(edge + 0.5 + 1e-7);
}

/* The pixels of a canvas whose centres are within `bounds`. */
tmxc_rect tmxi_canvas_part(const tmxi_canvas *canvas, tmxi_bounds bounds);
