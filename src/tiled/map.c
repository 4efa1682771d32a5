#include "tiled/map.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "tiled/cells/cells.h"
#include "tiled/read/read.h"

static bool check_header(const tmxi_map *map, tmxi_error *error) {
    if (map->tile_width <= 0 || map->tile_height <= 0) {
        return TMXI_FAIL_AT(error, &map->source, map->span.start,
                            "the map's tile size is %dx%d; set a tilewidth and tileheight above 0",
                            map->tile_width, map->tile_height);
    }
    if (map->width < 0 || map->height < 0) {
        return TMXI_FAIL_AT(error, &map->source, map->span.start,
                            "the map's size is %dx%d; set a width and height that are not negative",
                            map->width, map->height);
    }
    return true;
}

/* Only after the parse, because in JSON any size may follow the cells. Gives the number of cells;
 * a chunk that is over a layer's limit by itself counts as 0, for it is never decoded. */
static uint64_t size_layer(const tmxi_map *map, tmxi_layer *layer) {
    layer->width = layer->width == TMXI_NO_SIZE ? map->width : layer->width;
    layer->height = layer->height == TMXI_NO_SIZE ? map->height : layer->height;
    uint64_t cells = 0;
    for (size_t i = 0; i < layer->chunks.count; i++) {
        tmxi_chunk *chunk = &layer->chunks.items[i];
        if (chunk->width == TMXI_NO_SIZE) {
            *chunk = (tmxi_chunk){.x = layer->start_x,
                                  .y = layer->start_y,
                                  .width = layer->width,
                                  .height = layer->height,
                                  .content = chunk->content,
                                  .element = chunk->element};
        }
        uint64_t more = (uint64_t)chunk->width * (uint64_t)chunk->height;
        cells += more <= TMXI_MAX_LAYER_CELLS ? more : 0;
    }
    return cells;
}

static bool finish_layers(tmxi_map *map, tmxi_error *error) {
    for (tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        size_t path_size = strlen(layer->name);
        for (const tmxi_layer *group = layer->group; group; group = group->group) {
            path_size += strlen(group->name) + 1;
        }
        if (path_size > TMXI_MAX_NAME_SIZE) {
            return TMXI_FAIL_AT(error, &map->source, layer->span.start,
                                "the names of this layer and its groups are over the limit of %d "
                                "bytes; shorten them",
                                TMXI_MAX_NAME_SIZE);
        }
        if ((map->cell_count += size_layer(map, layer)) > TMXI_MAX_MAP_CELLS) {
            return TMXI_FAIL_AT(error, &map->source, layer->span.start,
                                "with layer \"%.200s\", the map is over the limit of %u cells in "
                                "all its layers; split the map",
                                layer->name, TMXI_MAX_MAP_CELLS);
        }
    }
    return true;
}

static bool sort_tilesets(tmxi_map *map) {
    map->first_gids = tmxi_arena_allocate(&map->arena, map->tilesets.count * sizeof(tmxi_pair));
    for (size_t i = 0; map->first_gids && i < map->tilesets.count; i++) {
        map->first_gids[i] = (tmxi_pair){map->tilesets.items[i].first_gid, i};
    }
    return map->first_gids && tmxi_sort(map->first_gids, map->tilesets.count, UINT32_MAX);
}

bool tmxi_map_parse(tmxi_map *map, tmxi_error *error) {
    tmxi_reader reader = {.source = &map->source, .arena = &map->arena, .error = error, .map = map};
    map->orientation = "orthogonal";
    map->render_order = map->stagger_axis = map->stagger_index = "";
    return tmxi_read(&reader) && check_header(map, error) && finish_layers(map, error) &&
           (sort_tilesets(map) || tmxi_no_memory(error));
}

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

static void TMXI_PRINTF(3, 0)
    tell(const tmxi_map *map, bool is_hint, const char *format, va_list arguments) {
    void (*receiver)(void *, const char *) = is_hint ? map->hint : map->warn;
    char what[TMXI_MESSAGE_SIZE];
    tmxi_message_format(what, format, arguments);
    tmxi_error line;
    tmxi_error_set(&line, TMXI_INPUT, "%s: %s: %s", map->source.name, is_hint ? "hint" : "warning",
                   what);
    if (receiver) {
        receiver(map->warn_user, line.message);
    }
}

void tmxi_map_warn(const tmxi_map *map, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(map, false, format, arguments);
    va_end(arguments);
}

void tmxi_map_hint(const tmxi_map *map, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(map, true, format, arguments);
    va_end(arguments);
}

void tmxi_map_note_read(const tmxi_map *map, const char *path) {
    if (map->read && path) {
        map->read(map->warn_user, path);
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

bool tmxi_property_is_true(const tmxi_property *property) {
    double number = 0;
    return tmxi_same_ignoring_case(property->value, "true") ||
           (tmxi_number_read(property->value, strlen(property->value), &number) && number != 0);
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
