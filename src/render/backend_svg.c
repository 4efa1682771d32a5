/* The SVG embeds its art and refers to no other file, so that it shows in a pull request. */
#include "render/backend.h"

#include <stdlib.h>

#include "base/png_file.h"
#include "base/quote.h"
#include "base/table.h"

/* XML parsers refuse an attribute of 10 MB, so a long path or a large image is written in parts. */
enum { MOST_IMAGE_PIXELS = 1500000 };

typedef struct {
    tmxi_backend backend;
    tmxi_buffer out;
    tmxi_table patterns; /* The hatch patterns that are already defined. */
    bool has_image;
} svg_backend;

static tmxi_buffer *text_of(tmxi_backend *backend) {
    return &((svg_backend *)backend)->out;
}

static void put_number(tmxi_buffer *out, const char *before, double value) {
    tmxi_put(out, before);
    tmxi_put_number(out, round(value * 100) / 100);
}

static void put_escaped(tmxi_buffer *out, const char *text, const char *after) {
    size_t start = out->size;
    tmxi_put_xml_string(out, text);
    if (!out->failed) { /* Without its quotes. */
        out->size -= 2;
        memmove(out->data + start, out->data + start + 1, out->size - start);
    }
    tmxi_put(out, after);
}

static void put_colour(tmxi_buffer *out, const char *name, tmxi_colour colour) {
    tmxi_put_format(out, " %s=\"#%06x\"", name, (unsigned)(colour & 0xFFFFFF));
    if (colour >> 24 != 255) {
        tmxi_put_format(out, " %s-opacity", name);
        put_number(out, "=\"", (colour >> 24) / 255.0);
        tmxi_put(out, "\"");
    }
}

static void put_line(tmxi_buffer *out, const tmxi_point *points, const tmxi_line *line) {
    for (size_t i = 0; i < line->count; i++) {
        const tmxi_point *at = &points[line->first + i];
        if (i && at->y == at[-1].y) {
            put_number(out, "H", at->x);
        } else if (i && at->x == at[-1].x) {
            put_number(out, "V", at->y);
        } else {
            put_number(out, i ? "L" : "M", at->x);
            put_number(out, " ", at->y);
        }
    }
    tmxi_put(out, line->is_closed ? "z" : line->count == 1 ? "h.01" : "");
}

/* Opens a <path> with as many contours from `*next` on as fit, and advances `*next` past them. */
static void put_path(tmxi_buffer *out, const tmxi_contours *contours, size_t *next,
                     bool only_closed) {
    tmxi_put(out, "<path d=\"");
    for (size_t points = 0; *next < contours->lines.count && points < TMXI_MOST_FILL_POINTS;
         ++*next) {
        const tmxi_line *line = &contours->lines.items[*next];
        if (line->is_closed || !only_closed) {
            put_line(out, contours->points.items, line);
            points += line->count;
        }
    }
    tmxi_put(out, "\"");
}

static void define_pattern(svg_backend *state, tmxi_colour colour, unsigned hatch) {
    _Static_assert(TMXI_HATCH_STEP == 6, "the lines below are drawn for it");
    uint64_t *place = tmxi_table_slot(&state->patterns, (uint64_t)hatch << 32 | colour);
    state->out.failed |= !place;
    if (place && !(*place)++) {
        tmxi_put_format(&state->out,
                        "<pattern id=\"h%x-%x\" width=\"6\" height=\"6\" "
                        "patternUnits=\"userSpaceOnUse\"><path d=\"%s%s%s%s\"",
                        hatch, (unsigned)colour, hatch & TMXI_RISING ? "M0 6L6 0" : "",
                        hatch & TMXI_FALLING ? "M0 0L6 6" : "",
                        hatch & TMXI_HORIZONTAL ? "M0 2.5H6" : "",
                        hatch & TMXI_VERTICAL ? "M2.5 0V6" : "");
        put_colour(&state->out, "stroke", colour);
        tmxi_put(&state->out, "/></pattern>\n");
    }
}

static void fill(tmxi_backend *backend, const tmxi_contours *contours, tmxi_colour colour,
                 unsigned hatch) {
    tmxi_buffer *out = text_of(backend);
    if (hatch) {
        define_pattern((svg_backend *)backend, colour, hatch);
    }
    for (size_t next = 0; next < contours->lines.count; tmxi_put(out, "/>\n")) {
        put_path(out, contours, &next, true);
        if (hatch) {
            tmxi_put_format(out, " fill=\"url(#h%x-%x)\"", hatch, (unsigned)colour);
        } else {
            put_colour(out, "fill", colour);
        }
    }
}

static void stroke(tmxi_backend *backend, const tmxi_contours *contours, tmxi_colour colour,
                   double width) {
    tmxi_buffer *out = text_of(backend);
    for (size_t next = 0; next < contours->lines.count; tmxi_put(out, "\"/>\n")) {
        put_path(out, contours, &next, false);
        put_colour(out, "stroke", colour);
        put_number(out, " stroke-width=\"", width);
    }
}

static void write_text(tmxi_backend *backend, tmxi_point start, double size, tmxi_colour colour,
                       const char *text) {
    tmxi_buffer *out = text_of(backend);
    put_number(out, "<text x=\"", start.x);
    put_number(out, "\" y=\"", start.y);
    put_number(out, "\" font-size=\"", size);
    tmxi_put(out, "\"");
    put_colour(out, "fill", colour);
    tmxi_put(out, ">");
    put_escaped(out, text, "</text>\n");
}

static void put_base64(tmxi_buffer *out, const unsigned char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) {
            bits = bits << 8 | (at + i < size ? bytes[at + i] : 0);
        }
        for (size_t i = 0; i < 4; i++) {
            tmxi_put_bytes(out, at + i <= size ? &digits[bits >> (18 - 6 * i) & 63] : "=", 1);
        }
    }
}

/* Bands overlap by a row, or viewers would show a line between them. */
static void define_image(tmxi_buffer *out, const tmxi_canvas *image, double zoom) {
    tmxi_put(out, "<defs><g id=\"art\" transform=\"scale(");
    tmxi_put_number(out, zoom);
    tmxi_put(out, zoom >= 1 ? ")\" image-rendering=\"optimizeSpeed\" "
                              "style=\"image-rendering:pixelated\">\n"
                            : ")\">\n");
    int32_t rows = MOST_IMAGE_PIXELS / image->width;
    for (int32_t y = 0; y < image->height; y += rows) {
        tmxi_canvas band = {.pixels = tmxi_canvas_row(image, y),
                            .width = image->width,
                            .height = image->height - y > rows ? rows + 1 : image->height - y};
        tmxi_buffer png = {0};
        tmxc_error error; /* Art implies libpng, so only memory can fail here. */
        out->failed |= !tmxi_png_write(&band, &png, &error);
        tmxi_put_format(
            out, "<image y=\"%d\" width=\"%d\" height=\"%d\" xlink:href=\"data:image/png;base64,",
            y, band.width, band.height);
        put_base64(out, (const unsigned char *)png.data, png.size);
        tmxi_put(out, "\"/>\n");
        tmxi_buffer_free(&png);
    }
    tmxi_put(out, "</g></defs>\n");
}

static void draw_image(tmxi_backend *backend, const tmxi_canvas *image, tmxi_point corner,
                       double zoom) {
    svg_backend *state = (svg_backend *)backend;
    if (!state->has_image) {
        define_image(&state->out, image, zoom);
    }
    state->has_image = true;
    put_number(&state->out, "<use xlink:href=\"#art\" x=\"", corner.x);
    put_number(&state->out, "\" y=\"", corner.y);
    tmxi_put(&state->out, "\"/>\n");
}

static void group(tmxi_backend *backend, const char *title) {
    tmxi_put(text_of(backend), title ? "<g><title>" : "</g>\n");
    if (title) {
        put_escaped(text_of(backend), title, "</title>\n");
    }
}

static bool end(tmxi_backend *backend, tmxi_buffer *out, tmxc_error *error) {
    svg_backend *state = (svg_backend *)backend;
    tmxi_put(&state->out, "</svg>\n");
    *out = state->out;
    tmxi_table_free(&state->patterns);
    free(state);
    return !out->failed || tmxi_no_memory(error);
}

tmxi_backend *tmxi_svg_backend(int32_t width, int32_t height, const char *title) {
    svg_backend *state = tmxi_allocate(1, sizeof *state);
    if (!state) {
        return NULL;
    }
    state->backend = (tmxi_backend){.fill = fill,
                                    .stroke = stroke,
                                    .text = write_text,
                                    .image = draw_image,
                                    .group = group,
                                    .end = end};
    tmxi_put_format(&state->out,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                    "xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%d\" height=\"%d\" "
                    "viewBox=\"0 0 %d %d\" fill=\"none\" stroke-linecap=\"round\" "
                    "stroke-linejoin=\"round\" xml:space=\"preserve\" "
                    "font-family=\"Menlo, 'DejaVu Sans Mono', Consolas, monospace\">\n<title>",
                    width, height, width, height);
    put_escaped(&state->out, title, "</title>\n");
    return &state->backend;
}
