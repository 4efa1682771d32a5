#include "tiled/image_store.h"

#include <stdlib.h>

#include "base/image.h"
#include "base/png_file.h"
#include "base/text.h"
#include "tiled/files.h"

enum { MAX_ART_PIXELS = 1 << 30 }; /* In all the images of a map, or of a stitched world. */

static tmxi_image_store *keeper_of(tmxi_image_store *store) {
    return store->keeper ? store->keeper : store;
}

static bool count_pixels(tmxi_image_store *store, const tmxi_map *map, const char *path,
                         tmxc_error *error) {
    tmxi_image_store *keeper = keeper_of(store);
    int32_t width = 0;
    int32_t height = 0;
    if (!tmxi_image_measure(map->vfs, path, &width, &height)) {
        return tmxi_no_memory(error);
    }
    keeper->pixels += tmxi_canvas_may_be(width, height) ? (uint64_t)width * (uint64_t)height : 0;
    store->is_over_limit = keeper->pixels > MAX_ART_PIXELS;
    return !store->is_over_limit ||
           TMXI_FAIL(error, TMXI_OVER_LIMIT, map->source.name,
                     "with %s, its images are over the limit of %d pixels; use fewer or "
                     "smaller ones",
                     path, MAX_ART_PIXELS);
}

/* A file is read once, by however many paths it is named. Sets its index, plus 1. */
static bool read_image(tmxi_image_store *store, const tmxi_map *map, const char *path,
                       tmxi_colour clear, uint64_t *index, tmxc_error *error) {
    tmxi_image_store *keeper = keeper_of(store);
    tmxi_map_note_read(map, path);
    uint64_t version = tmxi_vfs_version(map->vfs, path);
    uint64_t key = tmxi_hash(tmxi_hash(0, version), clear);
    *index = version ? tmxi_table_get(&keeper->by_version, key) : 0;
    if (*index) {
        return true;
    }
    *index = keeper->images.count + 1;
    if (!TMXI_PUSH(keeper->images, (tmxi_canvas){0}) ||
        !tmxi_table_set(&keeper->by_version, key, *index)) {
        return tmxi_no_memory(error);
    }
    return count_pixels(store, map, path, error) &&
           tmxi_png_read(map->vfs, path, clear, &keeper->images.items[*index - 1], error);
}

bool tmxi_image_store_open(tmxi_image_store *store, const tmxi_map *map, const char *file,
                           tmxi_image_file named, tmxi_canvas *image, tmxc_error *error) {
    if (!*named.path || tmxi_starts_with(named.path, "data:")) {
        return TMXI_FAIL(error, TMXI_ART_UNREADABLE, file ? file : map->source.name,
                         "an image is embedded; save it as a PNG file");
    }
    tmxi_colour clear = 0;
    tmxi_colour_read(named.clear_colour, &clear);
    uint64_t *index =
        tmxi_dictionary_slot(&store->by_name, tmxi_hash_text(clear, file ? file : ""), named.path);
    char *path = index && !*index ? tmxi_locate(map, file, named.path) : NULL;
    bool ok = path ? read_image(store, map, path, clear, index, error)
                   : (index && *index) || tmxi_no_memory(error);
    free(path);
    *image = ok ? keeper_of(store)->images.items[*index - 1] : *image;
    return ok;
}

/* Tiled counts the columns and rows in the image itself. */
static double count_along(const tmxi_tileset *tileset, int32_t image_side, int32_t tile_side) {
    double step = tile_side + floor(tileset->spacing);
    double room = image_side - floor(tileset->margin) + floor(tileset->spacing);
    return tile_side > 0 && step > 0 ? fmax(0, floor(room / step)) : 0;
}

uint32_t tmxi_count_sheet_tiles(const tmxi_tileset *tileset, tmxi_canvas image) {
    return (uint32_t)fmin(count_along(tileset, image.width, tileset->tile_width) *
                              count_along(tileset, image.height, tileset->tile_height),
                          TMXI_GID_MASK);
}

static tmxc_rect part_of_sheet(const tmxi_tileset *tileset, tmxi_canvas image, uint32_t id) {
    if (id >= tmxi_count_sheet_tiles(tileset, image)) {
        return (tmxc_rect){0};
    }
    double margin = floor(tileset->margin);
    double spacing = floor(tileset->spacing);
    double columns = count_along(tileset, image.width, tileset->tile_width);
    return (tmxc_rect){(int32_t)(margin + fmod(id, columns) * (tileset->tile_width + spacing)),
                       (int32_t)(margin + floor(id / columns) * (tileset->tile_height + spacing)),
                       tileset->tile_width, tileset->tile_height};
}

static tmxc_rect part_of_own(const tmxi_tile *tile, tmxi_canvas image) {
    if (tile->width <= 0 || tile->height <= 0) {
        return (tmxc_rect){0, 0, image.width, image.height};
    }
    tmxc_rect part = {(int32_t)tile->corner.x, (int32_t)tile->corner.y,
                      (int32_t)fmin(tile->width, image.width - floor(tile->corner.x)),
                      (int32_t)fmin(tile->height, image.height - floor(tile->corner.y))};
    return part.width > 0 && part.height > 0 ? part : (tmxc_rect){0};
}

bool tmxi_image_store_tile(tmxi_image_store *store, const tmxi_map *map,
                           const tmxi_tileset *tileset, uint32_t id, tmxi_tile_art *art,
                           tmxc_error *error) {
    const tmxi_tile *tile = tmxi_tile_of(tileset, id);
    if (tile && tile->frame_count) {
        id = (uint32_t)tileset->frames.items[tile->first_frame].tile;
        tile = tmxi_tile_of(tileset, id);
    }
    *art = (tmxi_tile_art){0};
    if (!tileset->has_image && !(tile && *tile->image)) {
        return true;
    }
    art->is_named = true;
    tmxi_image_file named = tileset->has_image
                                ? tileset->image
                                : (tmxi_image_file){.path = tile->image, .clear_colour = ""};
    if (!tmxi_image_store_open(store, map, tileset->file, named, &art->image, error)) {
        return false;
    }
    if (art->image.pixels) {
        art->part = tileset->has_image ? part_of_sheet(tileset, art->image, id)
                                       : part_of_own(tile, art->image);
    }
    return true;
}

void tmxi_image_store_free(tmxi_image_store *store) {
    for (size_t i = 0; i < store->images.count; i++) {
        free(store->images.items[i].pixels);
    }
    free(store->images.items);
    tmxi_dictionary_free(&store->by_name);
    tmxi_table_free(&store->by_version);
}
