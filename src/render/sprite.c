#include "render/sprite.h"

enum { MOST_SAMPLES = 4 }; /* Across a pixel. */

tmxi_bounds tmxi_sprite_bounds(const tmxi_sprite *sprite) {
    tmxi_bounds bounds = TMXI_NO_BOUNDS;
    if (sprite->image.pixels) {
        tmxi_bounds_add_all(&bounds,
                            (tmxi_bounds){{0, 0}, {sprite->part.width, sprite->part.height}},
                            sprite->place);
    }
    return bounds;
}

static inline tmxi_pixel pixel_at(const tmxi_sprite *sprite, int32_t x, int32_t y) {
    return tmxi_canvas_row(&sprite->image, sprite->part.y + y)[sprite->part.x + x];
}

static int32_t nearest(double coordinate, int32_t size) {
    return coordinate < 0 ? 0 : coordinate < size ? (int32_t)coordinate : size - 1;
}

static tmxi_pixel average(const tmxi_sprite *sprite, tmxi_point centre, const tmxi_point *offsets,
                          uint32_t count) {
    uint64_t sums = 0; /* Of 16 bits for each channel. */
    for (uint32_t i = 0; i < count; i++) {
        uint64_t pixel = pixel_at(sprite, nearest(centre.x + offsets[i].x, sprite->part.width),
                                  nearest(centre.y + offsets[i].y, sprite->part.height));
        sums += (pixel | pixel << 24) & 0x00FF00FF00FF00FFU;
    }
    tmxi_pixel mean = 0;
    for (int lane = 0; lane < 4; lane++, sums >>= 16) {
        mean |= ((uint32_t)(sums & 0xFFFF) + count / 2) / count << (lane % 2 * 16 + lane / 2 * 8);
    }
    return mean;
}

/* Writes sample offsets that cover one canvas pixel in the image, and returns their number. */
static uint32_t sample_offsets(const tmxi_affine *inverse, tmxi_point *offsets) {
    int side = (int)fmin(fmax(ceil(sqrt(fabs(tmxi_determinant(inverse))) - 0.01), 1), MOST_SAMPLES);
    uint32_t count = 0;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            offsets[count++] = tmxi_plus(tmxi_times(inverse->across, (column + 0.5) / side - 0.5),
                                         tmxi_times(inverse->down, (row + 0.5) / side - 0.5));
        }
    }
    return count;
}

/* Composites with an extra opacity. It rounds only once, as Tiled does. */
static tmxi_pixel over_with_opacity(tmxi_pixel top, uint32_t opacity, tmxi_pixel bottom) {
    enum { ONE = 255 * 255 };
    uint32_t through = ONE - (top >> 24) * opacity;
    tmxi_pixel sum = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t level = (top >> shift & 255) * opacity * 255 + (bottom >> shift & 255) * through;
        sum |= (level + ONE / 2) / ONE << shift;
    }
    return sum;
}

void tmxi_sprite_draw(const tmxi_sprite *sprite, tmxi_affine view, tmxi_canvas *canvas) {
    tmxi_sprite placed = *sprite;
    placed.place = tmxi_then(sprite->place, view);
    tmxi_rect box = tmxi_canvas_part(canvas, tmxi_sprite_bounds(&placed));
    if (box.width <= 0 || box.height <= 0 || tmxi_determinant(&placed.place) == 0) {
        return;
    }
    /* A centre on the edge between two pixels of the image takes the earlier, as in Tiled. */
    tmxi_affine inverse =
        tmxi_then(tmxi_translate(0.5 - 1e-7, 0.5 - 1e-7), tmxi_inverse(placed.place));
    tmxi_point offsets[MOST_SAMPLES * MOST_SAMPLES];
    uint32_t count = sample_offsets(&inverse, offsets);
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        tmxi_pixel *row = tmxi_canvas_row(canvas, y);
        tmxi_point at = tmxi_apply(&inverse, (tmxi_point){box.x, y});
        for (int32_t x = box.x; x < box.x + box.width; x++, at = tmxi_plus(at, inverse.across)) {
            if (at.x >= 0 && at.y >= 0 && at.x < placed.part.width && at.y < placed.part.height) {
                tmxi_pixel pixel = count < 2 ? pixel_at(&placed, (int32_t)at.x, (int32_t)at.y)
                                             : average(&placed, at, offsets, count);
                pixel = placed.tint == TMXI_WHITE ? pixel : tmxi_multiply(pixel, placed.tint);
                row[x] = placed.opacity == 255 ? tmxi_over(pixel, row[x])
                                               : over_with_opacity(pixel, placed.opacity, row[x]);
            }
        }
    }
}
