#include "tiled/images.h"

#include <stdlib.h>

typedef struct {
    const tmxi_map *map;
    void (*found)(void *user, const char *path);
    void *user;
} lister;

static bool tell(const lister *state, const char *file, const char *source) {
    char *path = *source ? tmxi_locate(state->map, file, source) : NULL;
    bool ok = path || !*source;
    if (path) {
        state->found(state->user, path);
    }
    free(path);
    return ok;
}

bool tmxi_list_images(const tmxi_map *map, void (*found)(void *user, const char *path),
                      void *user) {
    lister state = {.map = map, .found = found, .user = user};
    bool ok = true;
    for (size_t i = 0; ok && i < map->tilesets.count; i++) {
        tmxc_error error;
        const tmxi_tileset *tileset = tmxi_tileset_open(map, &map->tilesets.items[i], &error);
        ok = tileset ? tell(&state, tileset->file, tileset->image.path)
                     : error.status != TMXC_ERROR_MEMORY;
        for (size_t t = 0; ok && tileset && t < tileset->tiles.count; t++) {
            ok = tell(&state, tileset->file, tileset->tiles.items[t].image);
        }
    }
    for (const tmxi_layer *layer = map->first_layer; ok && layer; layer = layer->next) {
        ok = tell(&state, NULL, layer->image.path);
    }
    return ok;
}
