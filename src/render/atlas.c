#include "render/atlas.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/png_file.h"

#define NO_PAGE SIZE_MAX

static bool add_frame(tmxi_atlas *atlas, tmxi_table *known, const tmxi_rle_image *image) {
    for (uint64_t key = image->hash;; key++) {
        uint64_t *place = tmxi_table_slot(known, key);
        if (place && !*place) {
            *place = atlas->regions.count + 1;
            tmxi_region region = {
                .image = image, .rect = {0, 0, image->width, image->height}, .page = NO_PAGE};
            return TMXI_PUSH(atlas->regions, region) &&
                   TMXI_PUSH(atlas->region_of, (size_t)*place - 1);
        }
        if (!place || tmxi_rle_images_equal(atlas->regions.items[*place - 1].image, image)) {
            return place && TMXI_PUSH(atlas->region_of, (size_t)*place - 1);
        }
    }
}

static bool share_pixels(tmxi_atlas *atlas) {
    tmxi_table known = {0};
    bool ok = true;
    for (size_t m = 0; m < atlas->map_count; m++) {
        const tmxi_frames *frames = atlas->maps[m].frames;
        for (size_t i = 0; ok && i < frames->count; i++) {
            ok = add_frame(atlas, &known, &frames->items[i].image);
        }
    }
    tmxi_table_free(&known);
    return ok;
}

static int32_t usual_page(const tmxi_atlas *atlas) {
    int32_t side = TMXI_USUAL_PAGE;
    for (size_t i = 0; i < atlas->regions.count; i++) {
        tmxi_rect rect = atlas->regions.items[i].rect;
        while (side < TMXI_LARGEST_PAGE && (side < rect.width || side < rect.height)) {
            side *= 2;
        }
    }
    return side;
}

/* Packs as many as fit of the patches that have no page yet, and lowers `left` by their number. */
static bool add_page(tmxi_atlas *atlas, tmxi_rect *rects, size_t *left, tmxc_error *error) {
    tmxi_region *regions = atlas->regions.items;
    size_t count = 0;
    for (size_t i = 0; i < atlas->regions.count; i++) {
        if (regions[i].page == NO_PAGE) {
            rects[count++] = regions[i].rect;
        }
    }
    tmxi_size used;
    if (!tmxi_pack(rects, count, &atlas->packing, &used) ||
        !TMXI_PUSH(atlas->pages, used.width ? used : (tmxi_size){1, 1})) {
        return tmxi_no_memory(error);
    }
    for (size_t i = 0, next = 0; i < atlas->regions.count; i++) {
        if (regions[i].page == NO_PAGE && rects[next++].x != TMXI_NO_FIT) {
            regions[i].rect = rects[next - 1];
            regions[i].page = atlas->pages.count - 1;
            --*left;
        }
    }
    return !count || *left < count ||
           TMXI_FAIL(error, TMXI_BAD_USAGE, NULL,
                     "a frame is larger than a page; cut and pack with the same options");
}

bool tmxi_atlas_pack(tmxi_atlas *atlas, tmxc_error *error) {
    tmxi_rect *rects =
        share_pixels(atlas) ? tmxi_allocate(atlas->regions.count, sizeof *rects) : NULL;
    if (!rects) {
        return tmxi_no_memory(error);
    }
    if (!atlas->packing.width) {
        atlas->packing.width = atlas->packing.height = usual_page(atlas);
    }
    size_t left = atlas->regions.count;
    bool ok = true;
    while (ok && (left || !atlas->pages.count)) {
        ok = add_page(atlas, rects, &left, error);
    }
    free(rects);
    return ok;
}

void tmxi_atlas_put_path(const tmxi_atlas *atlas, size_t page, bool is_json, tmxi_buffer *out) {
    size_t stem = tmxi_path_stem_size(atlas->path);
    tmxi_put_bytes(out, atlas->path, stem);
    if (page) {
        tmxi_put_format(out, "-%zu", page + 1);
    }
    tmxi_put(out, is_json ? ".json" : atlas->path + stem);
}

bool tmxi_atlas_write_png(const tmxi_atlas *atlas, size_t page, tmxi_buffer *out,
                          tmxc_error *error) {
    tmxi_canvas canvas;
    if (!tmxi_canvas_make(&canvas, atlas->pages.items[page].width,
                          atlas->pages.items[page].height)) {
        return tmxi_no_memory(error);
    }
    for (size_t i = 0; i < atlas->regions.count; i++) {
        const tmxi_region *region = &atlas->regions.items[i];
        if (region->page == page) {
            tmxi_rle_image_paste(region->image, &canvas, region->rect.x, region->rect.y);
        }
    }
    bool ok = tmxi_png_write(&canvas, out, error);
    free(canvas.pixels);
    return ok;
}

void tmxi_atlas_free(tmxi_atlas *atlas) {
    free(atlas->regions.items);
    free(atlas->region_of.items);
    free(atlas->pages.items);
}
