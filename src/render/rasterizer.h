/* Filling and stroking lines on a canvas. */
#ifndef TMXI_RENDER_RASTERIZER_H
#define TMXI_RENDER_RASTERIZER_H

#include "render/contours.h"

/* The lines of a hatching, which repeat every TMXI_HATCH_STEP pixels. None is a plain fill. */
enum { TMXI_RISING = 1, TMXI_FALLING = 2, TMXI_LEVEL = 4, TMXI_PLUMB = 8, TMXI_HATCH_STEP = 6 };

/* Zero but for its first two members, it is new. When memory runs out `failed` is set and stays. */
typedef struct {
    tmxi_canvas *canvas;
    bool is_smooth; /* Otherwise a pixel is painted whole if its centre is covered. */
    bool failed;
    TMXI_ARRAY(tmxi_pair) crossings;
    int32_t *changes; /* Of the coverage, from each pixel of a row to the next. */
} tmxi_rasterizer;

/* Paints what the closed lines wind around. */
void tmxi_rasterizer_fill(tmxi_rasterizer *rasterizer, const tmxi_contours *contours,
                          tmxi_colour colour, unsigned hatch);
void tmxi_rasterizer_stroke(tmxi_rasterizer *rasterizer, const tmxi_contours *contours,
                            tmxi_colour colour, double width);

/* Gives whether all went well. */
bool tmxi_rasterizer_end(tmxi_rasterizer *rasterizer);

#endif
