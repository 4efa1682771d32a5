/* A part of an image, put somewhere. */
#ifndef TMXI_RENDER_SPRITE_H
#define TMXI_RENDER_SPRITE_H

#include "render/canvas.h"

typedef struct {
    tmxi_canvas image; /* Not its own. Without pixels, the sprite shows nothing. */
    tmxi_rect part;
    tmxi_affine place; /* From the part's pixels. */
    tmxi_pixel tint;   /* Multiplies each pixel. */
    uint32_t opacity;  /* From 0 to 255. */
} tmxi_sprite;

tmxi_bounds tmxi_sprite_bounds(const tmxi_sprite *sprite);

/* `view` leads from the sprite's place to the canvas. Where that enlarges it, pixels stay sharp;
 * where it shrinks it, they are averaged. */
void tmxi_sprite_draw(const tmxi_sprite *sprite, tmxi_affine view, tmxi_canvas *canvas);

#endif
