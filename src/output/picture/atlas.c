#include "output/picture/atlas.h"

#include <stdlib.h>

#include "base/path.h"
#include "output/picture/png_file.h"

#define NO_PAGE SIZE_MAX

static bool add_frame(tmxi_atlas *atlas, tmxi_table *known, const tmxi_cutting *cutting) {
    for (uint64_t key = cutting->hash;; key++) {
        uint64_t *place = tmxi_table_place(known, key);
        if (place && !*place) {
            *place = atlas->patches.count + 1;
            tmxi_patch patch = {cutting, {0, 0, cutting->width, cutting->height}, NO_PAGE};
            return TMXI_PUSH(atlas->patches, patch) &&
                   TMXI_PUSH(atlas->patch_of, (size_t)*place - 1);
        }
        if (!place || tmxi_cuttings_same(atlas->patches.items[*place - 1].cutting, cutting)) {
            return place && TMXI_PUSH(atlas->patch_of, (size_t)*place - 1);
        }
    }
}

static bool share_pixels(tmxi_atlas *atlas) {
    tmxi_table known = {0};
    bool ok = true;
    for (size_t m = 0; m < atlas->map_count; m++) {
        const tmxi_frames *frames = atlas->maps[m].frames;
        for (size_t i = 0; ok && i < frames->colliders->shown.building_count; i++) {
            ok = add_frame(atlas, &known, &frames->frames[i].cutting);
        }
    }
    tmxi_table_free(&known);
    return ok;
}

static tmxi_size usual_page(const tmxi_atlas *atlas) {
    int32_t side = TMXI_USUAL_PAGE;
    for (size_t i = 0; i < atlas->patches.count; i++) {
        tmxi_rect rect = atlas->patches.items[i].rect;
        while (side < TMXI_LARGEST_PAGE && (side < rect.width || side < rect.height)) {
            side *= 2;
        }
    }
    return (tmxi_size){side, side};
}

/* Packs as many as fit of the patches that have no page yet, and lowers `left` by their number. */
static bool add_page(tmxi_atlas *atlas, tmxi_rect *rects, size_t *left, tmxi_error *error) {
    tmxi_patch *patches = atlas->patches.items;
    size_t count = 0;
    for (size_t i = 0; i < atlas->patches.count; i++) {
        if (patches[i].page == NO_PAGE) {
            rects[count++] = patches[i].rect;
        }
    }
    tmxi_size used;
    if (!tmxi_pack(rects, count, &atlas->packing, &used) ||
        !TMXI_PUSH(atlas->pages, used.width ? used : (tmxi_size){1, 1})) {
        return tmxi_no_memory(error);
    }
    for (size_t i = 0, next = 0; i < atlas->patches.count; i++) {
        if (patches[i].page == NO_PAGE && rects[next++].x != TMXI_NO_FIT) {
            patches[i].rect = rects[next - 1];
            patches[i].page = atlas->pages.count - 1;
            --*left;
        }
    }
    return !count || *left < count ||
           TMXI_FAIL(error, TMXI_USAGE,
                     "a frame is larger than a page; cut and pack with the same options");
}

bool tmxi_atlas_pack(tmxi_atlas *atlas, tmxi_error *error) {
    tmxi_rect *rects =
        share_pixels(atlas) ? tmxi_allocate(atlas->patches.count, sizeof *rects) : NULL;
    if (!rects) {
        return tmxi_no_memory(error);
    }
    if (!atlas->packing.sheet.width) {
        atlas->packing.sheet = usual_page(atlas);
    }
    size_t left = atlas->patches.count;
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
                          tmxi_error *error) {
    tmxi_canvas canvas;
    if (!tmxi_canvas_make(&canvas, atlas->pages.items[page].width,
                          atlas->pages.items[page].height)) {
        return tmxi_no_memory(error);
    }
    for (size_t i = 0; i < atlas->patches.count; i++) {
        const tmxi_patch *patch = &atlas->patches.items[i];
        if (patch->page == page) {
            tmxi_cutting_paste(patch->cutting, &canvas, patch->rect.x, patch->rect.y);
        }
    }
    bool ok = tmxi_png_write(&canvas, out, error);
    free(canvas.pixels);
    return ok;
}

void tmxi_atlas_free(tmxi_atlas *atlas) {
    free(atlas->patches.items);
    free(atlas->patch_of.items);
    free(atlas->pages.items);
}
