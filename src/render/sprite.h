/* A transformed rectangle of an image. */
#pragma once

#include "base/canvas.h"
#include "geometry/grid/runs.h"

typedef struct {
    tmxi_canvas image; /* Borrowed. Without pixels, the sprite shows nothing. */
    tmxi_rect part;
    tmxi_affine place; /* Transforms the part's pixels to where they are shown. */
    tmxi_pixel tint;   /* Multiplies each pixel. */
    uint32_t opacity;  /* From 0 to 255. */
} tmxi_sprite;

tmxi_bounds tmxi_sprite_bounds(const tmxi_sprite *sprite);

/* Draws the sprite through its `place` and then `view`. Enlarging uses the nearest pixel, and
 * shrinking averages. */
void tmxi_sprite_draw(const tmxi_sprite *sprite, tmxi_affine view, tmxi_canvas *canvas);
