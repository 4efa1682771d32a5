#include "render/image_cache.h"

#include <stdlib.h>

#include "base/image.h"

#include "base/text.h"
#include "render/png_file.h"
#include "tiled/placement.h"

enum { MAX_ART_PIXELS = 1 << 30 }; /* In all the images of a map, or of a stitched world. */

tmxi_image_cache tmxi_image_cache_of(const tmxi_map *map, const tmxi_layout *layout, bool is_strict,
                                     tmxc_error *error) {
    return (tmxi_image_cache){.map = map,
                              .layout = layout,
                              .error = error,
                              .is_strict = is_strict,
                              .tilesets = {.map = map}};
}

/* Something cannot be read, for this reason. Gives whether to go on without it. */
static bool skip_art(tmxi_image_cache *cache, const char *reason) {
    if (cache->is_strict) {
        return TMXI_FAIL_ABOUT(cache->error,
                               TMXI_ABOUT(TMXI_ART_UNREADABLE, .file = cache->map->source.name,
                                          .advice = "; or pass --mask"),
                               "its art cannot be read (%s)", reason);
    }
    return tmxi_dictionary_slot(&cache->failures, 0, reason) || tmxi_no_memory(cache->error);
}

/* Likewise, where the cache's error is the reason. */
static bool do_without(tmxi_image_cache *cache) {
    return cache->error->status != TMXC_ERROR_MEMORY && skip_art(cache, cache->error->message);
}

static tmxi_image_cache *keeper_of(tmxi_image_cache *cache) {
    return cache->keeper ? cache->keeper : cache;
}

static bool count_pixels(tmxi_image_cache *cache, const char *path) {
    tmxc_error *error = cache->error;
    tmxi_image_cache *keeper = keeper_of(cache);
    int32_t width = 0;
    int32_t height = 0;
    if (!tmxi_image_measure(cache->map->vfs, path, &width, &height)) {
        return tmxi_no_memory(error);
    }
    keeper->pixels += tmxi_canvas_may_be(width, height) ? (uint64_t)width * (uint64_t)height : 0;
    return keeper->pixels <= MAX_ART_PIXELS ||
           TMXI_FAIL(error, TMXI_OVER_LIMIT, cache->map->source.name,
                     "with %s, its images are over the limit of %d pixels; use fewer or "
                     "smaller ones",
                     path, MAX_ART_PIXELS);
}

/* A file is read once, by however many paths it is named. Sets its index, plus 1. */
static bool read_image(tmxi_image_cache *cache, const char *path, tmxi_colour clear,
                       uint64_t *index) {
    tmxc_error *error = cache->error;
    tmxi_image_cache *keeper = keeper_of(cache);
    tmxi_map_note_read(cache->map, path);
    uint64_t version = tmxi_vfs_version(cache->map->vfs, path);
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
    return count_pixels(cache, path) &&
           (tmxi_png_read(cache->map->vfs, path, clear, &keeper->images.items[*index - 1], error) ||
            do_without(cache));
}

/* `file` is the tileset that names the image, or NULL for the map. */
static bool open_image(tmxi_image_cache *cache, const char *file, tmxi_image_file named,
                       tmxi_canvas *image) {
    const tmxi_map *map = cache->map;
    tmxc_error *error = cache->error;
    if (!*named.path || tmxi_starts_with(named.path, "data:")) {
        tmxi_error_set(error,
                       TMXI_ABOUT(TMXI_ART_UNREADABLE, .file = file ? file : map->source.name),
                       "an image is embedded; save it as a PNG file");
        return do_without(cache);
    }
    tmxi_colour clear = 0;
    tmxi_colour_read(named.clear_colour, &clear);
    uint64_t *index =
        tmxi_dictionary_slot(&cache->by_name, tmxi_hash_text(clear, file ? file : ""), named.path);
    char *path = index && !*index ? tmxi_locate(map, file, named.path) : NULL;
    bool ok =
        path ? read_image(cache, path, clear, index) : (index && *index) || tmxi_no_memory(error);
    free(path);
    *image = ok ? keeper_of(cache)->images.items[*index - 1] : *image;
    return ok;
}

/* Tiled counts the columns and rows in the image itself. */
static tmxi_rect part_of_sheet(const tmxi_tileset *tileset, tmxi_canvas image, uint32_t id) {
    double margin = floor(tileset->margin);
    double spacing = floor(tileset->spacing);
    tmxi_point step = {tileset->tile_width + spacing, tileset->tile_height + spacing};
    double columns = floor((image.width - margin + spacing) / step.x);
    double rows = floor((image.height - margin + spacing) / step.y);
    if (tileset->tile_width <= 0 || tileset->tile_height <= 0 || columns < 1 ||
        id >= columns * rows) {
        return (tmxi_rect){0};
    }
    return (tmxi_rect){(int32_t)(margin + fmod(id, columns) * step.x),
                       (int32_t)(margin + floor(id / columns) * step.y), tileset->tile_width,
                       tileset->tile_height};
}

static tmxi_rect part_of_own(const tmxi_tile *tile, tmxi_canvas image) {
    if (tile->width <= 0 || tile->height <= 0) {
        return (tmxi_rect){0, 0, image.width, image.height};
    }
    return (tmxi_rect){(int32_t)tile->corner.x, (int32_t)tile->corner.y,
                       (int32_t)fmin(tile->width, image.width - floor(tile->corner.x)),
                       (int32_t)fmin(tile->height, image.height - floor(tile->corner.y))};
}

static bool find_part(tmxi_image_cache *cache, const tmxi_tile_ref *ref, uint32_t id,
                      tmxi_sprite *sprite) {
    const tmxi_tileset *tileset = ref->tileset;
    const tmxi_tile *tile = tileset ? tmxi_tile_of(tileset, id) : NULL;
    if (tileset && (tileset->has_image || (tile && *tile->image))) {
        tmxi_image_file named = tileset->has_image
                                    ? tileset->image
                                    : (tmxi_image_file){.path = tile->image, .clear_colour = ""};
        if (!open_image(cache, tileset->file, named, &sprite->image)) {
            return false;
        }
        if (!sprite->image.pixels) {
            return true;
        }
        sprite->part = tileset->has_image ? part_of_sheet(tileset, sprite->image, id)
                                          : part_of_own(tile, sprite->image);
    }
    if (sprite->part.width > 0 && sprite->part.height > 0) {
        return true;
    }
    sprite->image = (tmxi_canvas){0};
    if (tileset && tileset->has_image) { /* As in Tiled, the rest of the tileset still serves. */
        return tmxi_warn_once(&cache->map->reporter, &cache->warned,
                              TMXI_ABOUT(TMXI_ART_UNREADABLE),
                              "tiles of \"%.200s\" lie outside its image, so they are left "
                              "empty; paint over them in Tiled",
                              tileset->name) ||
               tmxi_no_memory(cache->error);
    }
    tmxi_error_set(cache->error, TMXI_ABOUT(TMXI_ART_UNREADABLE),
                   "tiles of \"%.200s\" have no image; give them one in Tiled",
                   tileset ? tileset->name : "");
    return do_without(cache);
}

/* `opacity` is the sprite's own, without its layer's. */
static tmxi_sprite blank_on(const tmxi_layer *layer, double opacity) {
    tmxi_point offset = tmxi_layer_offset(layer);
    tmxi_sprite sprite = {.place = tmxi_translate(offset.x, offset.y), .tint = TMXI_WHITE};
    for (; layer; layer = layer->group) {
        tmxi_colour tint = TMXI_WHITE;
        tmxi_colour_read(layer->tint, &tint);
        sprite.tint = tmxi_multiply(sprite.tint, tmxi_premultiply(tint));
        opacity *= fmin(layer->opacity, 1);
    }
    sprite.opacity = (uint32_t)(opacity * 256) * 255 >> 8;
    return sprite;
}

/* A tile in cell 0,0, or as `object`. An animated one shows its first frame, at its own size. */
static bool show_tile(tmxi_image_cache *cache, const tmxi_tileset *entry, uint32_t gid,
                      const tmxi_object *object, tmxi_sprite *sprite) {
    tmxi_tile_ref ref;
    if (!tmxi_tilesets_find(&cache->tilesets, entry, gid, &ref, cache->error)) {
        return false;
    }
    if (ref.failure) {
        return skip_art(cache, ref.failure);
    }
    bool is_animated = ref.tile && ref.tile->frame_count;
    if (!find_part(cache, &ref,
                   is_animated ? (uint32_t)ref.tileset->frames.items[ref.tile->first_frame].tile
                               : ref.id,
                   sprite)) {
        return false;
    }
    if (!sprite->image.pixels || !ref.tileset) {
        return true;
    }
    tmxi_point part = {sprite->part.width, sprite->part.height};
    tmxi_point size = part;
    if (is_animated &&
        !tmxi_tilesets_tile_size(&cache->tilesets, ref.tileset, ref.tile, &size, cache->error)) {
        return false;
    }
    tmxi_point anchor = cache->layout->anchor;
    tmxi_affine way = object ? tmxi_tile_as_object(cache->map, ref.tileset, size, object)
                             : tmxi_then(tmxi_tile_in_cell(cache->map, ref.tileset, size, gid),
                                         tmxi_translate(anchor.x, anchor.y));
    sprite->place =
        tmxi_then(tmxi_then(tmxi_scale(size.x / part.x, size.y / part.y), way), sprite->place);
    return true;
}

bool tmxi_image_cache_tile(tmxi_image_cache *cache, const tmxi_layer *layer, uint32_t gid,
                           tmxi_sprite *sprite) {
    *sprite = blank_on(layer, 1);
    return show_tile(cache, NULL, gid, NULL, sprite);
}

bool tmxi_image_cache_object(tmxi_image_cache *cache, const tmxi_layer *layer,
                             const tmxi_object *object, tmxi_sprite *sprite) {
    *sprite = blank_on(layer, 1);
    tmxi_instance instance;
    if (!tmxi_instance_open(cache->map, NULL, object, &instance, cache->error)) {
        return do_without(cache);
    }
    if (instance.object.opacity >= 0) {
        *sprite = blank_on(layer, fmin(instance.object.opacity, 1));
    }
    return !(instance.object.gid & TMXI_GID_MASK) ||
           show_tile(cache, instance.entry, instance.object.gid, &instance.object, sprite);
}

bool tmxi_image_cache_backdrop(tmxi_image_cache *cache, const tmxi_layer *layer,
                               tmxi_sprite *sprite) {
    *sprite = blank_on(layer, 1);
    bool ok = !*layer->image.path || open_image(cache, NULL, layer->image, &sprite->image);
    sprite->part = (tmxi_rect){0, 0, sprite->image.width, sprite->image.height};
    return ok;
}

void tmxi_image_cache_warn(const tmxi_image_cache *cache) {
    const tmxi_subject *subject = TMXI_ABOUT(TMXI_ART_UNREADABLE, .advice = "; or pass --no-art");
    size_t count = cache->failures.entries.count;
    const char *first = count ? cache->failures.entries.items[0].key : NULL;
    if (count == 1) {
        tmxi_warn(&cache->map->reporter, subject, "some art is left out (%s)", first);
    } else if (count) {
        tmxi_warn(&cache->map->reporter, subject,
                  "some art is left out, for %zu reasons (the first: %s)", count, first);
    }
}

void tmxi_image_cache_free(tmxi_image_cache *cache) {
    for (size_t i = 0; i < cache->images.count; i++) {
        free(cache->images.items[i].pixels);
    }
    free(cache->images.items);
    tmxi_tilesets_free(&cache->tilesets);
    tmxi_dictionary_free(&cache->by_name);
    tmxi_table_free(&cache->by_version);
    tmxi_dictionary_free(&cache->failures);
    tmxi_dictionary_free(&cache->warned);
}
