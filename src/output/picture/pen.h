/* What a preview is drawn with. There is a pen for SVG and one for PNG. */
#ifndef TMXI_OUTPUT_PICTURE_PEN_H
#define TMXI_OUTPUT_PICTURE_PEN_H

#include "base/buffer.h"
#include "base/error.h"
#include "output/picture/brush.h"

/* A fill with more points may be drawn in parts, and its holes then be filled too. */
enum { TMXI_MOST_FILL_POINTS = 200000 };

typedef struct tmxi_pen tmxi_pen;

/* Places are in the picture's pixels. A failure shows only at the end. */
struct tmxi_pen {
    void (*fill)(tmxi_pen *pen, const tmxi_trace *trace, tmxi_colour colour, unsigned hatch);
    void (*stroke)(tmxi_pen *pen, const tmxi_trace *trace, tmxi_colour colour, double width);
    void (*text)(tmxi_pen *pen, tmxi_point start, double size, tmxi_colour colour,
                 const char *text);
    /* Each call has the same image and zoom. */
    void (*image)(tmxi_pen *pen, const tmxi_canvas *image, tmxi_point corner, double zoom);
    /* Begins a group, whose title a viewer may show under the pointer; with NULL, ends it. */
    void (*group)(tmxi_pen *pen, const char *title);
    /* Puts the file into an empty buffer, and frees the pen. */
    bool (*end)(tmxi_pen *pen, tmxi_buffer *out, tmxi_error *error);
};

/* NULL when memory is out. */
tmxi_pen *tmxi_svg_pen(int32_t width, int32_t height, const char *title);
tmxi_pen *tmxi_png_pen(int32_t width, int32_t height);

#endif
