#include "render/image_cache.h"

#include "tiled/placement.h"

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
    return cache->error->status != TMXC_ERROR_MEMORY && !cache->store.is_over_limit &&
           skip_art(cache, cache->error->message);
}

static bool find_part(tmxi_image_cache *cache, const tmxi_tile_ref *ref, tmxi_sprite *sprite) {
    const tmxi_tileset *tileset = ref->tileset;
    tmxi_tile_art art = {0};
    if (tileset &&
        !tmxi_image_store_tile(&cache->store, cache->map, tileset, ref->id, &art, cache->error)) {
        return do_without(cache);
    }
    if (art.part.width || (art.is_named && !art.image.pixels)) {
        sprite->image = art.image;
        sprite->part = art.part;
        return true;
    }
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
    if (!find_part(cache, &ref, sprite)) {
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
    bool ok = !*layer->image.path ||
              tmxi_image_store_open(&cache->store, cache->map, NULL, layer->image, &sprite->image,
                                    cache->error) ||
              do_without(cache);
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
    tmxi_image_store_free(&cache->store);
    tmxi_tilesets_free(&cache->tilesets);
    tmxi_dictionary_free(&cache->failures);
    tmxi_dictionary_free(&cache->warned);
}
