#include "tiled/tilesets.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"
#include "tiled/read.h"

typedef struct tmxi_cached_tileset {
    uint64_t stamp; /* Tells the file, by whatever path it is reached, and its version. */
    tmxi_arena arena;
    tmxi_tileset tileset;
    struct tmxi_cached_tileset *next;
} cached_tileset;

static void free_cached(cached_tileset *cached) {
    tmxi_arena_free(&cached->arena);
    free(cached);
}

void tmxi_tileset_cache_free(tmxi_tileset_cache *cache) {
    while (cache->first) {
        cached_tileset *next = cache->first->next;
        free_cached(cache->first);
        cache->first = next;
    }
}

const tmxi_tileset *tmxi_tileset_of(const tmxi_map *map, uint32_t gid) {
    const tmxi_tileset *owner = NULL;
    for (size_t i = 0; i < map->tilesets.count; i++) {
        const tmxi_tileset *entry = &map->tilesets.items[i];
        if (entry->first_gid <= gid && (!owner || entry->first_gid >= owner->first_gid)) {
            owner = entry;
        }
    }
    return owner;
}

/* A map that was saved on Windows by another tool may have backslashes in its paths. */
static char *path_from(const char *map_path, const char *source, bool cancel_dots) {
    char *relative = tmxi_path_copy(source);
    for (char *at = relative; at && (at = strchr(at, '\\'));) {
        *at = '/';
    }
    char *path = relative ? tmxi_path_beside(map_path ? map_path : "", relative) : NULL;
    free(relative);
    if (path && cancel_dots) {
        tmxi_path_cancel_dots(path);
    }
    return path;
}

/* Tiled writes a scratch copy's paths for the copy's own folder; a plain copy keeps the origin's.
 * And where the map's folder is a link, Tiled reads ".." otherwise than the system does. */
static char *locate(const tmxi_map *map, const char *source) {
    const char *starts[] = {map->path ? map->path : map->origin, map->origin};
    for (int attempt = 0; attempt < (map->origin ? 4 : 2); attempt++) {
        char *path = path_from(starts[attempt / 2], source, attempt % 2 == 0);
        if (!path || tmxi_file_kind_of(path) != TMXI_MISSING) {
            return path;
        }
        free(path);
    }
    return path_from(starts[0], source, true);
}

static const tmxi_tileset *load(tmxi_tileset_cache *cache, const char *path, tmxi_error *error) {
    uint64_t stamp = tmxi_file_stamp(path);
    for (const cached_tileset *cached = cache->first; cached && stamp; cached = cached->next) {
        if (cached->stamp == stamp) {
            return &cached->tileset;
        }
    }
    cached_tileset *cached = tmxi_allocate(1, sizeof *cached);
    if (!cached) {
        tmxi_no_memory(error);
        return NULL;
    }
    tmxi_source source = {0};
    tmxi_reader reader = {&source, &cached->arena, error, NULL, &cached->tileset};
    bool ok = tmxi_source_read(&source, path, error) && tmxi_read(&reader);
    tmxi_source_free(&source);
    if (!ok) {
        free_cached(cached);
        return NULL;
    }
    cached->stamp = stamp;
    cached->next = cache->first;
    cache->first = cached;
    return &cached->tileset;
}

const tmxi_tileset *tmxi_tileset_open(tmxi_tileset_cache *cache, const tmxi_map *map,
                                      const tmxi_tileset *entry, tmxi_error *error) {
    if (!*entry->source) {
        return entry;
    }
    char *path = locate(map, entry->source);
    if (!path) {
        tmxi_no_memory(error);
        return NULL;
    }
    const tmxi_tileset *tileset = load(cache, path, error);
    free(path);
    return tileset;
}
