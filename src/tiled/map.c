#include "tiled/map.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"

void tmxi_map_free(tmxi_map *map) {
    for (tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        free(layer->chunks.items);
        free(layer->objects.items);
    }
    for (size_t i = 0; i < map->tilesets.count; i++) {
        tmxi_tileset_free(&map->tilesets.items[i]);
    }
    free(map->tilesets.items);
    free(map->links.items);
    free(map->references.items);
    free(map->json_compounds.items);
    tmxi_arena_free(&map->arena);
    tmxi_source_free(&map->source);
}

void tmxi_map_note_read(const tmxi_map *map, const char *path) {
    if (map->reporter.callbacks.read && path) {
        map->reporter.callbacks.read(map->reporter.callbacks.warn_user, path);
    }
}

const tmxi_tileset *tmxi_tileset_of(const tmxi_map *map, uint32_t gid) {
    size_t above = tmxi_pairs_find(map->first_gids, map->tilesets.count, (uint64_t)gid + 1);
    return above ? &map->tilesets.items[map->first_gids[above - 1].value] : NULL;
}

static int by_id(const void *id, const void *tile) {
    uint32_t wanted = *(const uint32_t *)id;
    return (wanted > ((const tmxi_tile *)tile)->id) - (wanted < ((const tmxi_tile *)tile)->id);
}

const tmxi_tile *tmxi_tile_of(const tmxi_tileset *tileset, uint32_t id) {
    return tileset->tiles.count
               ? bsearch(&id, tileset->tiles.items, tileset->tiles.count, sizeof(tmxi_tile), by_id)
               : NULL;
}

void tmxi_tileset_free(tmxi_tileset *tileset) {
    free(tileset->tiles.items);
    free(tileset->shapes.items);
    free(tileset->frames.items);
    free(tileset->terrains.items);
    free(tileset->terrain_parts.items);
}

const tmxi_property *tmxi_property_find(const tmxi_properties *properties, const char *name) {
    const tmxi_property *found = NULL;
    for (const tmxi_property *property = properties->first; property; property = property->next) {
        if (tmxi_same(property->name, name)) {
            found = property;
        }
    }
    return found;
}

tmxi_property *tmxi_property_append(tmxi_properties *list, const tmxi_property *property,
                                    tmxi_arena *arena) {
    tmxi_property *copy = tmxi_arena_allocate(arena, sizeof *copy);
    if (copy) {
        *copy = *property;
        copy->next = NULL;
        *(list->last ? &list->last->next : &list->first) = copy;
        list->last = copy;
        list->count++;
    }
    return copy;
}

bool tmxi_property_is_true(const tmxi_property *property) {
    const char *text = property->value;
    double number = 0;
    return tmxi_is_word(text, "true") || tmxi_is_word(text, "yes") || tmxi_is_word(text, "on") ||
           (tmxi_number_read(text, strlen(text), &number) && number != 0);
}

bool tmxi_property_is_false(const tmxi_property *property) {
    const char *text = property->value;
    double number = 0;
    return tmxi_is_word(text, "false") || tmxi_is_word(text, "no") || tmxi_is_word(text, "off") ||
           (tmxi_number_read(text, strlen(text), &number) && number == 0);
}

void tmxi_layer_path(const tmxi_layer *layer, tmxi_buffer *path) {
    if (layer->group) {
        tmxi_layer_path(layer->group, path);
        tmxi_put(path, "/");
    }
    tmxi_put(path, layer->name);
}

void tmxi_layer_list_add(tmxi_buffer *list, const tmxi_layer *layer) {
    enum { LONGEST = 2000 };
    if (list->size < LONGEST) {
        tmxi_put(list, list->size ? ", \"" : "\"");
        tmxi_layer_path(layer, list);
        tmxi_put(list, "\"");
        if (list->size >= LONGEST) {
            list->size = LONGEST;
            tmxi_put(list, "...");
        }
    }
}

bool tmxi_layer_is_visible(const tmxi_layer *layer) {
    while (layer && layer->visible) {
        layer = layer->group;
    }
    return !layer;
}

tmxi_point tmxi_layer_offset(const tmxi_layer *layer) {
    tmxi_point sum = {0, 0};
    for (; layer; layer = layer->group) {
        sum = tmxi_plus(sum, (tmxi_point){layer->offset_x, layer->offset_y});
    }
    return (tmxi_point){tmxi_number_tidy(sum.x), tmxi_number_tidy(sum.y)};
}
