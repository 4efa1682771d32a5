/* Reads TMJ maps, TSJ tilesets and TJ templates, in the current layout or that before Tiled 1.2.
 * Members may come in any order. A failure marks the cursor, which ends every loop. */
#include "tiled/read/read.h"

#include <stdlib.h>

#include "base/text.h"
#include "tiled/read/json.h"
#include "tiled/terrains.h"

typedef struct {
    tmxi_reader *reader;
    tmxi_json json;
    bool is_in_map; /* Not in a tileset or template, whose properties name no object of the map. */
    int member_depth;
} json_reader;

/* Reads a member's value, and stores it in `target` if `set` has that key. Returns its span. */
static tmxi_span read_field(json_reader *state, const char *key, const tmxi_field *set,
                            void *target) {
    tmxi_json *json = &state->json;
    const tmxi_field *field = tmxi_field_find(set, key);
    size_t start = json->at;
    char first = tmxi_json_peek(json);
    const char *text = tmxi_json_scalar(json);
    if (field && text) {
        tmxi_json_check(json, tmxi_field_store(state->reader, field, target, text, start));
    } else if (field && first != 'n' && !json->failed) {
        TMXI_JSON_FAIL(json, TMXI_BAD_VALUE, start, "%s is a list or an object; make it one value",
                       key);
    }
    return (tmxi_span){start, json->at};
}

static void read_fields(json_reader *state, const tmxi_field *set, void *target) {
    bool entered = tmxi_json_enter(&state->json, '{');
    for (const char *key; entered && (key = tmxi_json_member(&state->json));) {
        read_field(state, key, set, target);
    }
}

static void read_text(json_reader *state, const char **target) {
    const char *text = tmxi_json_scalar(&state->json);
    if (text) {
        tmxi_json_check(&state->json, tmxi_keep_text(state->reader, target, text));
    }
}

static void read_properties(json_reader *state, tmxi_properties *properties);

static void read_value(json_reader *state, tmxi_property *property) {
    char first = tmxi_json_peek(&state->json);
    property->is_string = first == '"';
    property->is_compound = first == '{' || first == '[';
    if (first == 't' || first == 'f') {
        property->type = TMXI_BOOL;
    } else if (first == '-' || tmxi_is_digit(first)) {
        property->type = TMXI_FLOAT;
    }
    if (first != '{' || state->member_depth == TMXI_MAX_MEMBER_DEPTH) {
        read_text(state, &property->value);
    } else if (tmxi_json_check(&state->json, tmxi_add_members(state->reader, property) != NULL)) {
        state->member_depth++;
        read_properties(state, property->members);
        state->member_depth--;
    }
}

static void read_typed_property(json_reader *state, tmxi_property *property) {
    tmxi_json *json = &state->json;
    bool names_object = false;
    bool entered = tmxi_json_enter(json, '{');
    for (const char *key; entered && (key = tmxi_json_member(json));) {
        if (tmxi_same(key, "name")) {
            read_text(state, &property->name);
        } else if (tmxi_same(key, "value")) {
            read_value(state, property);
        } else if (tmxi_same(key, "propertytype")) {
            read_text(state, &property->custom_type);
        } else {
            const char *text = tmxi_json_scalar(json);
            names_object |= text && tmxi_same(key, "type") && tmxi_same(text, "object");
        }
    }
    size_t start = property->span.start;
    if (!state->is_in_map) {
        return;
    }
    if (property->is_compound && !TMXI_PUSH(state->reader->map->json_compounds, start)) {
        tmxi_json_check(json, tmxi_no_memory(json->error));
    } else if (names_object) {
        tmxi_json_check(json, tmxi_add_reference(state->reader, property->value, start));
    }
}

static void read_properties(json_reader *state, tmxi_properties *properties) {
    tmxi_json *json = &state->json;
    *properties =
        (tmxi_properties){.is_unlimited = properties->is_unlimited, .json_list.start = json->at};
    bool keyed = tmxi_json_peek(json) == '{';
    bool entered = tmxi_json_enter(json, keyed ? '{' : '[');
    const char *key = NULL;
    while (entered && (keyed ? (key = tmxi_json_member(json)) != NULL : tmxi_json_item(json))) {
        tmxi_property *property = tmxi_add_property(state->reader, properties, json->entry_start);
        if (!property || !tmxi_keep_text(state->reader, &property->name, key)) {
            json->failed = true;
            return;
        }
        property->span.start = json->entry_start;
        if (keyed) {
            read_value(state, property);
        } else {
            read_typed_property(state, property);
        }
        property->span.end = json->at;
    }
    properties->json_list.end = json->at;
}

/* Enters each object of an array, and calls `read_item` for its members. Returns the array's
 * span. */
static tmxi_span read_list(json_reader *state, void (*read_item)(json_reader *, void *),
                           void *owner) {
    tmxi_json *json = &state->json;
    size_t start = json->at;
    bool entered = tmxi_json_enter(json, '[');
    while (entered && tmxi_json_item(json)) {
        if (tmxi_json_peek(json) == 'n') {
            TMXI_JSON_FAIL(json, TMXI_BAD_VALUE, json->at,
                           "an object in { } belongs here; remove this item");
        } else if (tmxi_json_enter(json, '{')) {
            read_item(state, owner);
        }
    }
    return (tmxi_span){start, json->at};
}

static void read_points(json_reader *state, tmxi_object *object) {
    tmxi_json *json = &state->json;
    TMXI_ARRAY(tmxi_point) points = {0};
    bool entered = tmxi_json_enter(json, '[');
    while (entered && tmxi_json_item(json)) {
        tmxi_point point = {0, 0};
        read_fields(state, tmxi_point_fields, &point);
        tmxi_json_check(json, TMXI_PUSH(points, point) || tmxi_no_memory(json->error));
    }
    size_t size = points.count * sizeof(tmxi_point);
    void *kept = size ? tmxi_arena_allocate(state->reader->arena, size) : NULL;
    if (kept) {
        object->points = memcpy(kept, points.items, size);
        object->point_count = points.count;
    } else if (size) {
        tmxi_json_check(json, tmxi_no_memory(json->error));
    }
    free(points.items);
}

static void read_object(json_reader *state, void *objects) {
    tmxi_json *json = &state->json;
    tmxi_object *object = tmxi_add_object(state->reader, objects);
    if (!tmxi_json_check(json, object != NULL)) {
        return;
    }
    object->span.start = json->entry_start;
    for (const char *key; (key = tmxi_json_member(json));) {
        tmxi_object_shape shape = tmxi_object_shape_named(key);
        char first = tmxi_json_peek(json);
        if (shape != TMXI_RECTANGLE && first != 'f' && first != 'n') {
            object->shape = shape;
        }
        if (tmxi_same(key, "properties")) {
            read_properties(state, &object->properties);
        } else if ((shape == TMXI_POLYGON || shape == TMXI_POLYLINE) && first == '[') {
            read_points(state, object);
        } else {
            read_field(state, key, tmxi_object_fields, object);
        }
    }
    object->span.end = json->at;
}

static void read_chunk(json_reader *state, void *layer) {
    tmxi_json *json = &state->json;
    tmxi_chunk *chunk = tmxi_add_chunk(state->reader, layer, json->entry_start);
    if (!tmxi_json_check(json, chunk != NULL)) {
        return;
    }
    chunk->content = (tmxi_span){json->at, json->at};
    for (const char *key; (key = tmxi_json_member(json));) {
        if (tmxi_same(key, "data")) {
            tmxi_span content = tmxi_json_skip_cells(json);
            chunk->content = content.end ? content : chunk->content;
        } else {
            read_field(state, key, tmxi_chunk_fields, chunk);
        }
    }
}

static void read_layer_data(json_reader *state, tmxi_layer *layer) {
    tmxi_span content = tmxi_json_skip_cells(&state->json);
    tmxi_chunk *chunk = content.end ? tmxi_add_chunk(state->reader, layer, content.start) : NULL;
    if (chunk) {
        *chunk = (tmxi_chunk){.width = TMXI_NO_SIZE, .content = content};
    } else if (content.end) {
        state->json.failed = true;
    }
}

static void read_layer(json_reader *state, void *group) {
    tmxi_json *json = &state->json;
    tmxi_layer *layer = tmxi_add_layer(state->reader, group, json->entry_start);
    if (!tmxi_json_check(json, layer != NULL)) {
        return;
    }
    layer->visible = false; /* As Tiled loads a JSON layer that does not say. */
    for (const char *key; (key = tmxi_json_member(json));) {
        if (tmxi_same(key, "type")) {
            layer->kind = tmxi_layer_kind_named(tmxi_json_scalar(json), "tilelayer");
        } else if (tmxi_same(key, "data")) {
            read_layer_data(state, layer);
        } else if (tmxi_same(key, "chunks")) {
            read_list(state, read_chunk, layer);
        } else if (tmxi_same(key, "objects")) {
            layer->objects.count = 0;
            layer->json_objects = read_list(state, read_object, &layer->objects);
        } else if (tmxi_same(key, "layers")) {
            read_list(state, read_layer, layer);
        } else if (tmxi_same(key, "properties")) {
            read_properties(state, &layer->properties);
        } else {
            read_field(state, key, tmxi_layer_fields, layer);
        }
    }
    layer->span.end = json->at;
}

/* ---- Tilesets. Before Tiled 1.2, "tiles" and "tileproperties" are objects keyed by id. ---- */

static void read_shapes(json_reader *state, tmxi_tileset *tileset, tmxi_tile *tile) {
    tmxi_json *json = &state->json;
    bool entered = tmxi_json_enter(json, '{');
    for (const char *key; entered && (key = tmxi_json_member(json));) {
        if (tmxi_same(key, "objects")) {
            read_list(state, read_object, &tileset->shapes);
        } else if (tmxi_same(key, "properties")) {
            read_properties(state, &tile->group_properties);
        } else {
            tmxi_json_skip(json);
        }
    }
    tile->shape_count = tileset->shapes.count - tile->first_shape;
}

static void read_animation(json_reader *state, tmxi_tileset *tileset, tmxi_tile *tile) {
    bool entered = tmxi_json_enter(&state->json, '[');
    while (entered && tmxi_json_item(&state->json)) {
        tmxi_animation_frame *frame = tmxi_add_frame(state->reader, tileset, tile);
        if (tmxi_json_check(&state->json, frame != NULL)) {
            read_fields(state, tmxi_frame_fields, frame);
        }
    }
}

static void add_terrains(json_reader *state, tmxi_tileset *tileset, uint32_t set,
                         tmxi_terrain_place place, const cJSON *list) {
    uint32_t number = 0;
    for (const cJSON *item = list ? list->child : NULL; item && !state->json.failed;
         item = item->next) {
        const char *name = NULL;
        tmxi_json_check(&state->json,
                        tmxi_keep_text(state->reader, &name, tmxi_json_text_of(item, "name")) &&
                            (tmxi_add_terrain(tileset, set, place, ++number, name) ||
                             tmxi_no_memory(state->json.error)));
    }
}

static void add_terrain_parts(json_reader *state, tmxi_tileset *tileset, uint32_t set, double tile,
                              const cJSON *list) {
    size_t part = 0;
    for (const cJSON *item = list ? list->child : NULL; item && !state->json.failed;
         item = item->next) {
        tmxi_json_check(&state->json,
                        tmxi_add_terrain_part(tileset, set, tile, part++,
                                              cJSON_IsNumber(item) ? item->valuedouble : -1) ||
                            tmxi_no_memory(state->json.error));
    }
}

static void read_terrains(json_reader *state, tmxi_tileset *tileset) {
    cJSON *list = tmxi_json_tree(&state->json);
    add_terrains(state, tileset, 0, TMXI_ANYWHERE, list);
    cJSON_Delete(list);
}

static void read_wang_sets(json_reader *state, tmxi_tileset *tileset) {
    static const char *const lists[] = {[TMXI_AT_EDGES] = "edgecolors",
                                        [TMXI_AT_CORNERS] = "cornercolors",
                                        [TMXI_ANYWHERE] = "colors"};
    cJSON *sets = tmxi_json_tree(&state->json);
    uint32_t number = 1;
    for (const cJSON *set = sets ? sets->child : NULL; set; set = set->next, number++) {
        for (tmxi_terrain_place place = TMXI_AT_EDGES; place <= TMXI_ANYWHERE; place++) {
            add_terrains(state, tileset, number, place,
                         cJSON_GetObjectItemCaseSensitive(set, lists[place]));
        }
        const cJSON *tiles = cJSON_GetObjectItemCaseSensitive(set, "wangtiles");
        for (const cJSON *tile = tiles ? tiles->child : NULL; tile; tile = tile->next) {
            const cJSON *id = cJSON_GetObjectItemCaseSensitive(tile, "tileid");
            add_terrain_parts(state, tileset, number, cJSON_IsNumber(id) ? id->valuedouble : -1,
                              cJSON_GetObjectItemCaseSensitive(tile, "wangid"));
        }
    }
    cJSON_Delete(sets);
}

static void read_tile(json_reader *state, tmxi_tileset *tileset, tmxi_tile *tile) {
    cJSON *terrains = NULL; /* They may come before the id. */
    bool entered = tmxi_json_enter(&state->json, '{');
    for (const char *key; entered && (key = tmxi_json_member(&state->json));) {
        if (tmxi_same(key, "objectgroup")) {
            read_shapes(state, tileset, tile);
        } else if (tmxi_same(key, "animation") && tmxi_json_peek(&state->json) == '[') {
            read_animation(state, tileset, tile);
        } else if (tmxi_same(key, "properties")) {
            read_properties(state, &tile->properties);
        } else if (tmxi_same(key, "terrain") && !terrains) {
            terrains = tmxi_json_tree(&state->json);
        } else {
            read_field(state, key, tmxi_tile_fields, tile);
        }
    }
    add_terrain_parts(state, tileset, 0, tile->id, terrains);
    cJSON_Delete(terrains);
}

static void read_tiles(json_reader *state, tmxi_tileset *tileset, bool only_properties) {
    tmxi_json *json = &state->json;
    bool keyed = tmxi_json_peek(json) == '{';
    bool entered = tmxi_json_enter(json, keyed ? '{' : '[');
    const char *id = "";
    while (entered && (keyed ? (id = tmxi_json_member(json)) != NULL : tmxi_json_item(json))) {
        tmxi_tile *tile = tmxi_add_tile(state->reader, tileset, json->entry_start);
        if (!tile || !tmxi_field_store(state->reader, tmxi_field_find(tmxi_tile_fields, "id"), tile,
                                       id, json->entry_start)) {
            json->failed = true;
        } else if (only_properties) {
            read_properties(state, &tile->properties);
        } else {
            read_tile(state, tileset, tile);
        }
    }
}

static void read_tileset(json_reader *state, void *no_owner) {
    (void)no_owner;
    tmxi_json *json = &state->json;
    const tmxi_reader *reader = state->reader;
    tmxi_tileset *tileset = tmxi_add_tileset(reader, json->at);
    if (!tmxi_json_check(json, tileset != NULL)) {
        return;
    }
    bool has_tiles = false;
    bool has_layers = false;
    state->is_in_map = false;
    for (const char *key; (key = tmxi_json_member(json));) {
        has_tiles |= tmxi_starts_with(key, "tile");
        has_layers |= tmxi_same(key, "layers");
        tileset->has_image |= tmxi_same(key, "image");
        if (tmxi_same(key, "tiles") || tmxi_same(key, "tileproperties")) {
            read_tiles(state, tileset, tmxi_same(key, "tileproperties"));
        } else if (tmxi_same(key, "properties")) {
            read_properties(state, &tileset->properties);
        } else if (tmxi_same(key, "wangsets")) {
            read_wang_sets(state, tileset);
        } else if (tmxi_same(key, "terrains")) {
            read_terrains(state, tileset);
        } else if (tmxi_same(key, "tileoffset")) {
            read_fields(state, tmxi_point_fields, &tileset->tile_offset);
        } else if (tmxi_same(key, "grid")) {
            read_fields(state, tmxi_grid_fields, tileset);
        } else {
            read_field(state, key, tmxi_tileset_fields, tileset);
        }
    }
    state->is_in_map = reader->map != NULL;
    if (!json->failed) {
        bool is_other_file = !reader->map && !reader->objects && (!has_tiles || has_layers);
        tmxi_json_check(json, is_other_file ? tmxi_read_wrong_kind(reader)
                                            : tmxi_finish_tileset(reader, tileset));
    }
}

/* ---- Whole files ---- */

static void read_map(json_reader *state, tmxi_map *map) {
    tmxi_json *json = &state->json;
    map->properties.is_unlimited = true;
    for (const char *key; (key = tmxi_json_member(json));) {
        if (tmxi_same(key, "layers") && map->json_layers.end) {
            TMXI_JSON_FAIL(json, TMXI_BAD_VALUE, json->at,
                           "the map has \"layers\" twice; remove one");
        } else if (tmxi_same(key, "layers")) {
            map->json_layers = read_list(state, read_layer, NULL);
        } else if (tmxi_same(key, "tilesets")) {
            read_list(state, read_tileset, NULL);
        } else if (tmxi_same(key, "properties")) {
            read_properties(state, &map->properties);
        } else if (tmxi_same(key, "nextlayerid")) {
            map->json_next_layer_id = read_field(state, key, tmxi_map_fields, map);
        } else if (tmxi_same(key, "nextobjectid")) {
            map->json_next_object_id = read_field(state, key, tmxi_map_fields, map);
        } else {
            read_field(state, key, tmxi_map_fields, map);
        }
    }
    map->span = (tmxi_span){json->source->start, json->at};
    if (!json->failed && json->source->bytes.data[map->json_layers.start] != '[') {
        tmxi_json_check(json, tmxi_read_wrong_kind(state->reader));
    }
}

static void read_template(json_reader *state) {
    tmxi_json *json = &state->json;
    for (const char *key; (key = tmxi_json_member(json));) {
        bool is_object = tmxi_same(key, "object");
        if (!is_object && !tmxi_same(key, "tileset")) {
            tmxi_json_skip(json);
        } else if (tmxi_json_enter(json, '{')) {
            (is_object ? read_object : read_tileset)(state, state->reader->objects);
        }
    }
}

bool tmxi_read_json(tmxi_reader *reader) {
    json_reader state = {.reader = reader,
                         .json = tmxi_json_at(reader->source, reader->source->start, reader->error),
                         .is_in_map = reader->map != NULL};
    tmxi_json_enter(&state.json, '{');
    if (reader->map) {
        read_map(&state, reader->map);
    } else if (reader->objects) {
        read_template(&state);
    } else {
        read_tileset(&state, NULL);
    }
    tmxi_json_expect_end(&state.json);
    return tmxi_json_done(&state.json);
}
