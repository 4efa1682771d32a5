#include "geometry/polygon/tile_union.h"

#include <stdlib.h>

static uint64_t hash_of(const tmxi_shapes *shapes) {
    uint64_t hash = 0;
    for (size_t i = 0; i < shapes->corners.count; i++) {
        const tmxi_corner *corner = &shapes->corners.items[i];
        hash = tmxi_hash(tmxi_hash(hash, tmxi_number_key(corner->at.x)),
                         tmxi_number_key(corner->at.y) + corner->material);
    }
    return hash;
}

static bool is_of_moved(const tmxi_tile_unions *cache, tmxi_tile_union entry) {
    bool same = entry.loops - entry.parts == cache->moved.list.count;
    for (size_t i = 0; same && i < cache->moved.list.count; i++) {
        const tmxi_shape *known = &cache->known.list.items[entry.parts + i];
        const tmxi_shape *moved = &cache->moved.list.items[i];
        same = known->material == moved->material &&
               tmxi_same_corners(&cache->known, known, &cache->moved, moved);
    }
    return same;
}

static bool learn(tmxi_tile_unions *cache, tmxi_clipper *clipper, uint64_t hash) {
    const tmxi_shapes *moved = &cache->moved;
    tmxi_tile_union entry = {.parts = cache->known.list.count,
                             .loops = cache->known.list.count + moved->list.count};
    bool ok = tmxi_shapes_copy_all(&cache->known, moved) &&
              tmxi_clip_union(clipper, moved, moved->list.items, moved->list.count,
                              1 / TMXI_STEPS_PER_PIXEL, &cache->known);
    entry.end = cache->known.list.count;
    return ok && TMXI_PUSH(cache->unions, entry) &&
           tmxi_table_set(&cache->by_hash, hash, cache->unions.count);
}

bool tmxi_unite_tile(tmxi_tile_unions *cache, tmxi_clipper *clipper, const tmxi_shapes *shapes,
                     const tmxi_shape *parts, size_t count, tmxi_point origin, tmxi_shapes *loops) {
    tmxi_shapes_clear(&cache->moved);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = tmxi_shapes_copy_moved(&cache->moved, shapes, &parts[i], tmxi_times(origin, -1));
    }
    uint64_t hash = hash_of(&cache->moved);
    uint64_t found = tmxi_table_get(&cache->by_hash, hash);
    if (!ok || !found || !is_of_moved(cache, cache->unions.items[found - 1])) {
        if (!ok || !learn(cache, clipper, hash)) {
            return false;
        }
        found = cache->unions.count;
    }
    tmxi_tile_union entry = cache->unions.items[found - 1];
    for (size_t i = entry.loops; ok && i < entry.end; i++) {
        tmxi_shape loop = cache->known.list.items[i];
        loop.building = parts->building;
        ok = tmxi_shapes_copy_moved(loops, &cache->known, &loop, origin);
    }
    return ok;
}

void tmxi_tile_unions_free(tmxi_tile_unions *cache) {
    tmxi_table_free(&cache->by_hash);
    free(cache->unions.items);
    tmxi_shapes_free(&cache->known);
    tmxi_shapes_free(&cache->moved);
}
