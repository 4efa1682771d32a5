/* The images of one map, read when first needed, and the sprites that show its tiles. */
#ifndef TMXI_RENDER_IMAGE_CACHE_H
#define TMXI_RENDER_IMAGE_CACHE_H

#include "extract/scene.h"
#include "render/sprite.h"

/* Zero but for its first two members, it is empty. */
typedef struct {
    tmxi_scene *scene;
    bool is_strict; /* What cannot be read is an error; otherwise its sprites show nothing. */
    TMXI_ARRAY(tmxi_canvas) images;
    tmxi_table places;  /* By the hash of a path and a clear colour: an index, plus 1. */
    tmxi_table files;   /* Likewise, by a file's version in place of its path. */
    uint64_t pixels;    /* That their headers declare. */
    tmxi_table lacking; /* The hashes of the reasons why things are left out. */
    tmxc_error first_lack;
} tmxi_image_cache;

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

#endif
