/* The sprites that show the tiles and images of one map, and what is left out of them. */
#pragma once

#include "geometry/solids.h"
#include "render/sprite.h"
#include "tiled/image_store.h"
#include "tiled/tilesets.h"

typedef struct tmxi_image_cache {
    const tmxi_map *map;
    const tmxi_layout *layout;
    tmxc_error *error;
    bool is_strict; /* What cannot be read is an error; otherwise its sprites show nothing. */
    tmxi_tilesets tilesets;
    tmxi_image_store store;
    tmxi_dictionary failures; /* Why art is left out. */
    tmxi_dictionary warned;
} tmxi_image_cache;

/* An empty cache. A call on it that gives false has set `error`. */
tmxi_image_cache tmxi_image_cache_of(const tmxi_map *map, const tmxi_layout *layout, bool is_strict,
                                     tmxc_error *error);

/* Each gives a sprite with its layer's offset, tint and opacity: a tile in cell 0,0, an object, or
 * the image of an image layer. */
bool tmxi_image_cache_tile(tmxi_image_cache *cache, const tmxi_layer *layer, uint32_t gid,
                           tmxi_sprite *sprite);
bool tmxi_image_cache_object(tmxi_image_cache *cache, const tmxi_layer *layer,
                             const tmxi_object *object, tmxi_sprite *sprite);
bool tmxi_image_cache_backdrop(tmxi_image_cache *cache, const tmxi_layer *layer,
                               tmxi_sprite *sprite);

/* Gives one warning for all that was left out. */
void tmxi_image_cache_warn(const tmxi_image_cache *cache);

void tmxi_image_cache_free(tmxi_image_cache *cache);
