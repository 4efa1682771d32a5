#include "tiled/map.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "tiled/read.h"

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

bool tmxi_map_parse(tmxi_map *map, tmxi_error *error) {
    tmxi_reader reader = {.source = &map->source, .arena = &map->arena, .error = error, .map = map};
    map->orientation = "orthogonal";
    if (!tmxi_read(&reader) || !check_header(map, error)) {
        return false;
    }
    /* Only now, because in JSON any size may follow the cells. */
    for (tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        layer->width = layer->width == TMXI_NO_SIZE ? map->width : layer->width;
        layer->height = layer->height == TMXI_NO_SIZE ? map->height : layer->height;
        for (size_t i = 0; i < layer->chunks.count; i++) {
            tmxi_chunk *chunk = &layer->chunks.items[i];
            if (chunk->width == TMXI_NO_SIZE) {
                *chunk = (tmxi_chunk){layer->start_x, layer->start_y, layer->width,
                                      layer->height,  chunk->content, chunk->element};
            }
        }
    }
    return true;
}

void tmxi_map_free(tmxi_map *map) {
    for (tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        free(layer->chunks.items);
        free(layer->objects.items);
    }
    free(map->tilesets.items);
    free(map->links.items);
    free(map->references.items);
    free(map->json_compounds.items);
    tmxi_arena_free(&map->arena);
    tmxi_source_free(&map->source);
}

void tmxi_map_warn(const tmxi_map *map, const char *format, ...) {
    char what[TMXI_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    tmxi_message_format(what, format, arguments);
    va_end(arguments);
    tmxi_error line;
    tmxi_error_set(&line, TMXI_INPUT, "%s: warning: %s", map->source.name, what);
    if (map->warn) {
        map->warn(map->warn_user, line.message);
    }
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

void tmxi_layer_offset(const tmxi_layer *layer, double *x, double *y) {
    for (*x = *y = 0; layer; layer = layer->group) {
        *x += layer->offset_x;
        *y += layer->offset_y;
    }
    *x = tmxi_number_tidy(*x);
    *y = tmxi_number_tidy(*y);
}
