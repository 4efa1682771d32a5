/* The files that a map leads to, read when they are first needed: tilesets, templates, images. */
#pragma once

#include "tiled/cache.h"

enum { TMXI_MAX_TEMPLATES = 8 }; /* In a chain, each made from the next. */

/* The path of `source`, which is written in the tileset or template `file`, or if that is NULL, in
 * the map. It is for free(), may lead to nothing, and is NULL when memory is out. */
char *tmxi_locate(const tmxi_map *map, const char *file, const char *source);

/* What an entry stands for: itself, or the content of its file. NULL on failure. */
const tmxi_tileset *tmxi_tileset_open(const tmxi_map *map, const tmxi_tileset *entry,
                                      tmxc_error *error);

/* An object with all that it takes from its templates. */
typedef struct {
    tmxi_object object;
    const tmxi_properties *properties[TMXI_MAX_TEMPLATES + 1]; /* Its own first. */
    size_t list_count;
    const tmxi_tileset *entry; /* If its gid is a template's, the tileset of that. */
} tmxi_instance;

/* `file` is the tileset that holds the object, or NULL for the map. */
bool tmxi_instance_open(const tmxi_map *map, const char *file, const tmxi_object *object,
                        tmxi_instance *instance, tmxc_error *error);

/* The size of a tile's image. Tiled trusts the image file over what a collection records, so that
 * is measured if it is there. `tile` may be NULL. False when memory is out. */
bool tmxi_tile_size(const tmxi_map *map, const tmxi_tileset *tileset, const tmxi_tile *tile,
                    tmxi_point *size);
