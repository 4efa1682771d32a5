/* A code is a pixel, or a number of times to repeat the last. The two cannot be confused, since the
 * only pixel with an alpha of 0 is 0. */
#include "render/rle_image.h"

#include <stdlib.h>
#include <string.h>

#include "base/table.h"

#define MOST_REPEATS 0xFFFFFFU

static bool is_repeat(uint32_t code) {
    return code && code <= MOST_REPEATS;
}

bool tmxi_rle_image_take(tmxi_rle_image *image, tmxi_canvas *canvas) {
    uint32_t *codes = canvas->pixels;
    size_t count = 0;
    tmxi_pixel last = 0;
    for (size_t i = 0; i < (size_t)canvas->width * (size_t)canvas->height; i++) {
        tmxi_pixel pixel = codes[i] > MOST_REPEATS ? codes[i] : 0;
        if (pixel != last) {
            codes[count++] = last = pixel;
        } else if (count && is_repeat(codes[count - 1]) && codes[count - 1] < MOST_REPEATS) {
            codes[count - 1]++;
        } else {
            codes[count++] = 1;
        }
    }
    *image = (tmxi_rle_image){.width = canvas->width,
                              .height = canvas->height,
                              .codes = tmxi_allocate(count, sizeof *codes),
                              .count = count,
                              .hash = (uint64_t)canvas->width};
    for (size_t i = 0; image->codes && i < count; i++) {
        image->codes[i] = codes[i];
        image->hash = tmxi_hash(image->hash, codes[i]);
    }
    free(codes);
    *canvas = (tmxi_canvas){0};
    return image->codes != NULL;
}

bool tmxi_rle_images_equal(const tmxi_rle_image *one, const tmxi_rle_image *other) {
    return one->width == other->width && one->count == other->count &&
           memcmp(one->codes, other->codes, one->count * sizeof *one->codes) == 0;
}

void tmxi_rle_image_paste(const tmxi_rle_image *image, tmxi_canvas *canvas, int32_t x, int32_t y) {
    const uint32_t *code = image->codes;
    tmxi_pixel pixel = 0;
    uint32_t left = 0;
    for (int32_t row = 0; row < image->height; row++) {
        tmxi_pixel *at = tmxi_canvas_row(canvas, y + row) + x;
        for (int32_t column = 0; column < image->width; column++, left--) {
            if (!left) {
                left = is_repeat(*code) ? *code : 1;
                pixel = is_repeat(*code) ? pixel : *code;
                code++;
            }
            at[column] = pixel;
        }
    }
}
