/* A map's layers as Tiled draws them, any part of them at any scale. */
#pragma once

#include "render/image_cache.h"

typedef struct {
    const tmxi_layer *layer;
    TMXI_ARRAY(tmxi_sprite) sprites; /* Its tiles, each in cell 0,0; or else all that it shows. */
    tmxi_runs runs;                  /* In reading order. Their material is a sprite's index. */
    tmxi_bounds reach;               /* The bounds of the sprites. */
} tmxi_art_layer;

/* Zero but for a new cache, it is empty. */
typedef struct {
    tmxi_image_cache cache;
    TMXI_ARRAY(tmxi_art_layer) layers;
    tmxi_point place;      /* Of its map, in a stitched world. */
    uint64_t earlier_runs; /* Those of that world's earlier maps, for a limit. */
} tmxi_art;

/* Reads the tile layers that `names` choose, hidden or not. Without names it reads the visible tile
 * layers, and unless `tiles_only`, the visible image layers and tile objects too. */
bool tmxi_art_read(tmxi_art *art, const char *const *names, size_t name_count, bool tiles_only);

/* Adds what the tile layers cover. */
void tmxi_art_measure(const tmxi_art *art, tmxi_bounds *bounds);

uint64_t tmxi_art_run_count(const tmxi_art *art);

/* Fails if it would take too long to draw so many pixels from within `bounds`, of all these arts.
 */
bool tmxi_art_check_work(const tmxi_art *arts, size_t count, tmxi_bounds bounds, double pixels);

/* `view` scales and moves the screen's pixels to the canvas. False when memory is out. */
bool tmxi_art_draw(const tmxi_art *art, tmxi_affine view, tmxi_canvas *canvas);

void tmxi_art_free(tmxi_art *art);
