/* The tilesets and templates that were read. Each is parsed once, however many threads ask for it,
 * and again only if its file has changed. */
#pragma once

#include "base/os/thread.h"
#include "tiled/map.h"

/* Zero but for its first two members, it is empty. */
typedef struct tmxi_file_cache {
    const tmxi_vfs *vfs;
    tmxi_lock *lock; /* The cache owns it. */
    struct tmxi_parsed_file *first;
} tmxi_file_cache;

/* It never changes, and lasts as long as the cache. */
typedef struct {
    tmxi_tileset tileset; /* Of a template, its entry for one. Its `file` is the path asked for. */
    tmxi_objects objects; /* A template has at least one. */
} tmxi_cached_file;

/* NULL on failure. */
const tmxi_cached_file *tmxi_file_cache_get(tmxi_file_cache *cache, const char *path,
                                            bool is_template, tmxc_error *error);
void tmxi_file_cache_free(tmxi_file_cache *cache);
