/* A run-length encoded image, which keeps an atlas frame small until its page is drawn. */
#pragma once

#include "base/canvas.h"
#include "geometry/grid/runs.h"

/* Release it with free(image.codes). */
typedef struct {
    int32_t width, height;
    uint32_t *codes;
    size_t count;
    uint64_t hash;
} tmxi_rle_image;

/* Encodes a canvas, and frees it. False when out of memory. */
bool tmxi_rle_image_take(tmxi_rle_image *image, tmxi_canvas *canvas);

bool tmxi_rle_images_equal(const tmxi_rle_image *one, const tmxi_rle_image *other);
void tmxi_rle_image_paste(const tmxi_rle_image *image, tmxi_canvas *canvas, int32_t x, int32_t y);
