/* Tilesets in JSON. Before Tiled 1.2, "tiles" is keyed by id, and "tileproperties" beside it too.
 */
#include "tiled/read/read_json.h"

#include "base/text.h"

static void read_shapes(tmxi_json_reader *state, tmxi_tileset *tileset, tmxi_tile *tile) {
    tmxi_json *json = &state->json;
    bool entered = tmxi_json_enter(json, '{');
    for (const char *key; entered && (key = tmxi_json_member(json));) {
        if (tmxi_same(key, "objects")) {
            tmxi_json_list(state, tmxi_json_object, &tileset->shapes);
        } else if (tmxi_same(key, "properties")) {
            tmxi_json_properties(state, &tile->group_properties);
        } else {
            tmxi_json_skip(json);
        }
    }
    tile->shape_count = tileset->shapes.count - tile->first_shape;
}

static void read_animation(tmxi_json_reader *state, tmxi_tile *tile) {
    bool entered = tmxi_json_enter(&state->json, '[');
    while (entered && tmxi_json_item(&state->json)) {
        if (tile->first_frame < 0) {
            tmxi_json_fields(state, TMXI_FRAME_FIELDS, tile);
        } else {
            tmxi_json_skip(&state->json);
        }
    }
}

static void read_tile(tmxi_json_reader *state, tmxi_tileset *tileset, tmxi_tile *tile) {
    bool entered = tmxi_json_enter(&state->json, '{');
    for (const char *key; entered && (key = tmxi_json_member(&state->json));) {
        if (tmxi_same(key, "objectgroup")) {
            read_shapes(state, tileset, tile);
        } else if (tmxi_same(key, "animation") && tmxi_json_peek(&state->json) == '[') {
            read_animation(state, tile);
        } else if (tmxi_same(key, "properties")) {
            tmxi_json_properties(state, &tile->properties);
        } else {
            tmxi_json_field(state, key, TMXI_TILE_FIELDS, tile);
        }
    }
}

static void read_tiles(tmxi_json_reader *state, tmxi_tileset *tileset, bool only_properties) {
    tmxi_json *json = &state->json;
    bool keyed = tmxi_json_peek(json) == '{';
    bool entered = tmxi_json_enter(json, keyed ? '{' : '[');
    const char *id = "";
    while (entered && (keyed ? (id = tmxi_json_member(json)) != NULL : tmxi_json_item(json))) {
        tmxi_tile *tile = tmxi_add_tile(state->reader, tileset, json->entry_start);
        if (!tile || !tmxi_field_store(state->reader, tmxi_field_find(TMXI_TILE_FIELDS, "id"), tile,
                                       id, json->entry_start)) {
            json->failed = true;
        } else if (only_properties) {
            tmxi_json_properties(state, &tile->properties);
        } else {
            read_tile(state, tileset, tile);
        }
    }
}

void tmxi_json_tileset(tmxi_json_reader *state, void *no_owner) {
    (void)no_owner;
    tmxi_json *json = &state->json;
    const tmxi_reader *reader = state->reader;
    tmxi_tileset *tileset = tmxi_add_tileset(reader, json->at);
    if (!tileset) {
        json->failed = true;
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
        } else if (tmxi_same(key, "tileoffset")) {
            tmxi_json_fields(state, TMXI_TILE_OFFSET_FIELDS, tileset);
        } else if (tmxi_same(key, "grid")) {
            tmxi_json_fields(state, TMXI_GRID_FIELDS, tileset);
        } else {
            tmxi_json_field(state, key, TMXI_TILESET_FIELDS, tileset);
        }
    }
    state->is_in_map = reader->map != NULL;
    if (!json->failed) {
        bool is_other_file = !reader->map && !reader->objects && (!has_tiles || has_layers);
        tmxi_json_check(json, is_other_file ? tmxi_read_wrong_kind(reader)
                                            : tmxi_finish_tileset(reader, tileset));
    }
}
