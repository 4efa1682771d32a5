/* TMJ maps and TSJ tilesets, with their members in any order, in today's layout or that before
 * Tiled 1.2. */
#include "tiled/read.h"

#include "base/text.h"
#include "tiled/json.h"

typedef struct {
    tmxi_reader *reader;
    tmxi_json json;
} json_reader;

/* Takes the value of a member: into `target` if the model keeps it. Gives where it lies. */
static tmxi_span read_field(json_reader *state, const char *key, tmxi_field_set set, void *target) {
    tmxi_json *json = &state->json;
    const tmxi_field *field = tmxi_field_find(set, key);
    size_t start = json->at;
    char first = tmxi_json_peek(json);
    const char *text = tmxi_json_scalar(json);
    if (field && text) {
        tmxi_json_check(json, tmxi_field_store(state->reader, field, target, text, start));
    } else if (field && first != 'n' && !json->failed) {
        tmxi_json_check(json, TMXI_FAIL_AT(json->error, json->source, start,
                                           "%s is a list or an object; make it one value", key));
    }
    return (tmxi_span){start, json->at};
}

static void read_text(json_reader *state, const char **target) {
    const char *text = tmxi_json_scalar(&state->json);
    if (text) {
        tmxi_json_check(&state->json, tmxi_keep_text(state->reader, target, text));
    }
}

static void read_value(json_reader *state, tmxi_property *property) {
    property->is_string = tmxi_json_peek(&state->json) == '"';
    read_text(state, &property->value);
}

static void read_typed_property(json_reader *state, tmxi_property *property) {
    tmxi_json *json = &state->json;
    bool names_object = false;
    bool is_compound = false;
    bool entered = tmxi_json_enter(json, '{');
    for (const char *key; entered && (key = tmxi_json_member(json));) {
        if (tmxi_same(key, "name")) {
            read_text(state, &property->name);
        } else if (tmxi_same(key, "value")) {
            is_compound = tmxi_json_peek(json) == '{' || tmxi_json_peek(json) == '[';
            read_value(state, property);
        } else {
            const char *text = tmxi_json_scalar(json);
            names_object |= text && tmxi_same(key, "type") && tmxi_same(text, "object");
        }
    }
    size_t start = property->span.start;
    if (is_compound && !TMXI_PUSH(state->reader->map->json_compounds, start)) {
        tmxi_json_check(json, tmxi_no_memory(json->error));
    } else if (names_object) {
        tmxi_json_check(json, tmxi_add_reference(state->reader, property->value, start));
    }
}

static void read_properties(json_reader *state, tmxi_properties *properties) {
    tmxi_json *json = &state->json;
    *properties = (tmxi_properties){.json_list.start = json->at};
    bool keyed = tmxi_json_peek(json) == '{';
    bool entered = tmxi_json_enter(json, keyed ? '{' : '[');
    const char *key = NULL;
    while (entered && (keyed ? (key = tmxi_json_member(json)) != NULL : tmxi_json_item(json))) {
        tmxi_property *property = tmxi_add_property(state->reader, properties);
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

/* Calls `read_item` inside each object of an array, and gives where the array lies. */
static tmxi_span read_list(json_reader *state, void (*read_item)(json_reader *, tmxi_layer *),
                           tmxi_layer *owner) {
    tmxi_json *json = &state->json;
    size_t start = json->at;
    bool entered = tmxi_json_enter(json, '[');
    while (entered && tmxi_json_item(json)) {
        if (tmxi_json_peek(json) == 'n') {
            tmxi_json_check(json, TMXI_FAIL_AT(json->error, json->source, json->at,
                                               "an object in { } belongs here; remove this item"));
        } else if (tmxi_json_enter(json, '{')) {
            read_item(state, owner);
        }
    }
    return (tmxi_span){start, json->at};
}

static void read_object(json_reader *state, tmxi_layer *layer) {
    tmxi_json *json = &state->json;
    tmxi_object *object = tmxi_add_object(state->reader, layer);
    if (!object) {
        json->failed = true;
        return;
    }
    object->span.start = json->entry_start;
    for (const char *key; (key = tmxi_json_member(json));) {
        tmxi_object_shape shape = tmxi_shape_named(key);
        char first = tmxi_json_peek(json);
        if (shape != TMXI_RECTANGLE && first != 'f' && first != 'n') {
            object->shape = shape;
        }
        if (tmxi_same(key, "properties")) {
            read_properties(state, &object->properties);
        } else {
            read_field(state, key, TMXI_OBJECT_FIELDS, object);
        }
    }
    object->span.end = json->at;
}

static void read_chunk(json_reader *state, tmxi_layer *layer) {
    tmxi_json *json = &state->json;
    tmxi_chunk *chunk = tmxi_add_chunk(state->reader, layer);
    if (!chunk) {
        json->failed = true;
        return;
    }
    chunk->content = (tmxi_span){json->at, json->at};
    for (const char *key; (key = tmxi_json_member(json));) {
        if (tmxi_same(key, "data")) {
            tmxi_span content = tmxi_json_skip_cells(json);
            chunk->content = content.end ? content : chunk->content;
        } else {
            read_field(state, key, TMXI_CHUNK_FIELDS, chunk);
        }
    }
}

static void read_layer_data(json_reader *state, tmxi_layer *layer) {
    tmxi_span content = tmxi_json_skip_cells(&state->json);
    tmxi_chunk *chunk = content.end ? tmxi_add_chunk(state->reader, layer) : NULL;
    if (chunk) {
        *chunk = (tmxi_chunk){.width = TMXI_NO_SIZE, .content = content};
    } else if (content.end) {
        state->json.failed = true;
    }
}

static tmxi_layer_kind layer_kind_named(const char *name) {
    static const char *const names[] = {[TMXI_TILE_LAYER] = "tilelayer",
                                        [TMXI_OBJECT_LAYER] = "objectgroup",
                                        [TMXI_IMAGE_LAYER] = "imagelayer",
                                        [TMXI_GROUP_LAYER] = "group"};
    for (size_t kind = 0; name && kind < TMXI_COUNT(names); kind++) {
        if (tmxi_same(name, names[kind])) {
            return (tmxi_layer_kind)kind;
        }
    }
    return TMXI_UNKNOWN_LAYER;
}

static void read_layer(json_reader *state, tmxi_layer *group) {
    tmxi_json *json = &state->json;
    tmxi_layer *layer = tmxi_add_layer(state->reader, group, json->entry_start);
    if (!layer) {
        json->failed = true;
        return;
    }
    layer->visible = false; /* As Tiled loads a JSON layer that does not say. */
    for (const char *key; (key = tmxi_json_member(json));) {
        if (tmxi_same(key, "type")) {
            layer->kind = layer_kind_named(tmxi_json_scalar(json));
        } else if (tmxi_same(key, "data")) {
            read_layer_data(state, layer);
        } else if (tmxi_same(key, "chunks")) {
            read_list(state, read_chunk, layer);
        } else if (tmxi_same(key, "objects")) {
            layer->objects.count = 0;
            layer->json_objects = read_list(state, read_object, layer);
        } else if (tmxi_same(key, "layers")) {
            read_list(state, read_layer, layer);
        } else if (tmxi_same(key, "properties")) {
            read_properties(state, &layer->properties);
        } else {
            read_field(state, key, TMXI_LAYER_FIELDS, layer);
        }
    }
    layer->span.end = json->at;
}

static bool read_tile(const json_reader *state, tmxi_tileset *tileset, const cJSON *tile,
                      size_t offset) {
    const cJSON *group = cJSON_GetObjectItemCaseSensitive(tile, "objectgroup");
    const cJSON *shapes = cJSON_GetObjectItemCaseSensitive(group, "objects");
    if (!tmxi_add_link(state->reader, tmxi_json_text_of(tile, "image"))) {
        return false;
    }
    if (!shapes || !shapes->child) {
        return true;
    }
    tmxi_shaped_tile shaped = {0};
    const cJSON *id = cJSON_GetObjectItemCaseSensitive(tile, "id");
    if (tile->string) { /* Before 1.2, the id is the key. */
        if (!tmxi_field_store(state->reader, tmxi_field_find(TMXI_TILE_FIELDS, "id"), &shaped,
                              tile->string, offset)) {
            return false;
        }
    } else if (id && id->valueint > 0) {
        shaped.id = (uint32_t)id->valueint;
    }
    return tmxi_add_shaped_tile(state->reader, tileset, shaped.id);
}

static void read_tileset(json_reader *state, tmxi_layer *no_owner) {
    (void)no_owner;
    tmxi_json *json = &state->json;
    tmxi_tileset *tileset = tmxi_add_tileset(state->reader, json->at);
    if (!tileset) {
        json->failed = true;
        return;
    }
    bool has_tiles = false;
    bool has_layers = false;
    for (const char *key; (key = tmxi_json_member(json));) {
        has_tiles |= tmxi_starts_with(key, "tile");
        has_layers |= tmxi_same(key, "layers");
        if (tmxi_same(key, "tiles")) {
            size_t offset = json->at;
            cJSON *tiles = tmxi_json_tree(json);
            for (const cJSON *tile = tiles ? tiles->child : NULL; tile && !json->failed;
                 tile = tile->next) {
                tmxi_json_check(json, read_tile(state, tileset, tile, offset));
            }
            cJSON_Delete(tiles);
        } else {
            read_field(state, key, TMXI_TILESET_FIELDS, tileset);
        }
    }
    if (!json->failed && !state->reader->map && (!has_tiles || has_layers)) {
        tmxi_json_check(json, tmxi_read_wrong_kind(state->reader));
    }
}

static void read_map(json_reader *state, tmxi_map *map) {
    tmxi_json *json = &state->json;
    tmxi_properties properties; /* Read only for the objects that they refer to. */
    for (const char *key; (key = tmxi_json_member(json));) {
        if (tmxi_same(key, "layers") && map->json_layers.end) {
            tmxi_json_check(json, TMXI_FAIL_AT(json->error, json->source, json->at,
                                               "the map has \"layers\" twice; remove one"));
        } else if (tmxi_same(key, "layers")) {
            map->json_layers = read_list(state, read_layer, NULL);
        } else if (tmxi_same(key, "tilesets")) {
            read_list(state, read_tileset, NULL);
        } else if (tmxi_same(key, "properties")) {
            read_properties(state, &properties);
        } else if (tmxi_same(key, "nextlayerid")) {
            map->json_next_layer_id = read_field(state, key, TMXI_MAP_FIELDS, map);
        } else if (tmxi_same(key, "nextobjectid")) {
            map->json_next_object_id = read_field(state, key, TMXI_MAP_FIELDS, map);
        } else {
            read_field(state, key, TMXI_MAP_FIELDS, map);
        }
    }
    map->span = (tmxi_span){json->source->start, json->at};
    if (!json->failed && json->source->bytes.data[map->json_layers.start] != '[') {
        tmxi_json_check(json, tmxi_read_wrong_kind(state->reader));
    }
}

bool tmxi_read_json(tmxi_reader *reader) {
    json_reader state = {reader,
                         tmxi_json_at(reader->source, reader->source->start, reader->error)};
    tmxi_json_enter(&state.json, '{');
    if (reader->map) {
        read_map(&state, reader->map);
    } else {
        read_tileset(&state, NULL);
    }
    tmxi_json_expect_end(&state.json);
    return tmxi_json_done(&state.json);
}
