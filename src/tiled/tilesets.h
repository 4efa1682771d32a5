/* Finding a gid's tileset, and reading tileset files when they are first needed. */
#ifndef TMXI_TILED_TILESETS_H
#define TMXI_TILED_TILESETS_H

#include "tiled/map.h"

/* The tileset files that were read. Zero is the empty cache. */
typedef struct {
    struct tmxi_cached_tileset *first;
} tmxi_tileset_cache;

void tmxi_tileset_cache_free(tmxi_tileset_cache *cache);

/* The entry with the largest firstgid that is not above `gid`, or NULL. */
const tmxi_tileset *tmxi_tileset_of(const tmxi_map *map, uint32_t gid);

/* What an entry of the map stands for: itself, or the content of its file, which is read again
 * only if it has changed. That lasts as long as the cache. NULL on failure. */
const tmxi_tileset *tmxi_tileset_open(tmxi_tileset_cache *cache, const tmxi_map *map,
                                      const tmxi_tileset *entry, tmxi_error *error);

#endif
