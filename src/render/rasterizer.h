/* Fills and strokes contours on a canvas. */
#pragma once

#include "render/contours.h"

/* Flags for hatch lines, / \ - and |, repeated every TMXI_HATCH_STEP pixels. 0 is a plain fill. */
enum {
    TMXI_RISING = 1,
    TMXI_FALLING = 2,
    TMXI_HORIZONTAL = 4,
    TMXI_VERTICAL = 8,
    TMXI_HATCH_STEP = 6
};

/* Set `canvas` and `is_smooth`, and zero the rest. When memory runs out, `failed` stays set. */
typedef struct {
    tmxi_canvas *canvas;
    bool is_smooth; /* Anti-aliased. Otherwise a pixel is painted if its centre is covered. */
    bool failed;
    TMXI_ARRAY(tmxi_pair) crossings;
    int32_t *changes; /* The change in coverage from each pixel of a row to the next. */
} tmxi_rasterizer;

/* Fills the closed contours by the non-zero winding rule. */
void tmxi_rasterizer_fill(tmxi_rasterizer *rasterizer, const tmxi_contours *contours,
                          tmxi_colour colour, unsigned hatch);
void tmxi_rasterizer_stroke(tmxi_rasterizer *rasterizer, const tmxi_contours *contours,
                            tmxi_colour colour, double width);

/* Frees the scratch memory. False if memory ran out at any time. */
bool tmxi_rasterizer_end(tmxi_rasterizer *rasterizer);
