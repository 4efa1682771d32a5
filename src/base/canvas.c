#include "base/canvas.h"

#include <stdlib.h>
#include <string.h>

bool tmxi_canvas_make(tmxi_canvas *canvas, int32_t width, int32_t height) {
    *canvas =
        (tmxi_canvas){.pixels = tmxi_allocate((size_t)width * (size_t)height, sizeof(tmxi_pixel)),
                      .width = width,
                      .height = height};
    return canvas->pixels != NULL;
}

/* Premultiplies with Tiled's rounding, which takes a few levels down that tmxi_fade takes up. */
tmxi_pixel tmxi_premultiply(tmxi_colour colour) {
    uint32_t alpha = colour >> 24;
    if (alpha == 255) {
        return colour;
    }
    tmxi_pixel pixel = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t product = (colour >> shift & 255) * alpha;
        pixel |= (product + product / 256 + 128) / 256 << shift;
    }
    return pixel;
}

tmxi_colour tmxi_unpremultiply(tmxi_pixel pixel) {
    uint32_t alpha = pixel >> 24;
    if (alpha == 0 || alpha == 255) {
        return pixel;
    }
    tmxi_colour colour = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t level = ((pixel >> shift & 255) * 255 + alpha / 2) / alpha;
        colour |= (level < 255 ? level : 255) << shift;
    }
    return colour;
}

tmxi_pixel tmxi_multiply(tmxi_pixel one, tmxi_pixel other) {
    tmxi_pixel product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        product |= ((one >> shift & 255) * (other >> shift & 255) + 127) / 255 << shift;
    }
    return product;
}

void tmxi_colour_read(const char *text, tmxi_colour *colour) {
    text += *text == '#';
    size_t size = strspn(text, "0123456789abcdefABCDEF");
    if (!text[size] && (size == 6 || size == 8)) {
        *colour = (tmxi_colour)strtoul(text, NULL, 16) | (size == 6 ? 0xFF000000U : 0);
    }
}

static int32_t pixel_within(double edge, int32_t size) {
    return !(edge > 0) ? 0 : edge < size ? (int32_t)(edge + 0.5 + 1e-7) : size;
}

tmxc_rect tmxi_canvas_part(const tmxi_canvas *canvas, tmxi_bounds bounds) {
    int32_t x = pixel_within(bounds.least.x, canvas->width);
    int32_t y = pixel_within(bounds.least.y, canvas->height);
    return (tmxc_rect){x, y, pixel_within(bounds.most.x, canvas->width) - x,
                       pixel_within(bounds.most.y, canvas->height) - y};
}
