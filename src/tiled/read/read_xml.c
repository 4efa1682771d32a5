/* TMX maps, TSX tilesets and TX templates. Each open element has a frame that says what its
 * children mean. */
#include "tiled/read/read.h"

#include "base/text.h"
#include "tiled/read/xml.h"
#include "tiled/terrains.h"

typedef enum {
    IGNORED,
    DOCUMENT,
    MAP,
    LAYER,
    DATA,
    CHUNK,
    OBJECT,
    PROPERTIES,
    PROPERTY,
    INSIDE_PROPERTY,
    TILESET,
    TILE,
    TILE_SHAPES,
    ANIMATION,
    WANG_SETS,
    TERRAINS, /* A Wang set, or the list of plain terrains. */
    TEMPLATE
} element_kind;

typedef struct {
    element_kind kind;
    tmxi_layer *layer;           /* The nearest one. */
    tmxi_properties *properties; /* Where the nearest <properties> go. */
    tmxi_span *span;             /* Receives the element's extent, if set. */
} frame;

typedef struct {
    tmxi_reader *reader;
    frame frames[TMXI_XML_MAX_DEPTH + 1];
    size_t depth;
    tmxi_object *object;
    tmxi_chunk *chunk;
    tmxi_tileset *tileset; /* The open one, or NULL. */
    tmxi_tile *tile;
    uint32_t wang_set_count;
    uint32_t terrain_set;                       /* The open one, */
    uint32_t terrain_counts[TMXI_ANYWHERE + 1]; /* and its terrains for each place. */
    bool has_chunks;
    bool collects_text; /* For a property whose value is its text. */
    tmxi_buffer text;
} xml_reader;

static bool store_fields(const xml_reader *state, const tmxi_xml_tag *tag, const tmxi_field *set,
                         void *target) {
    for (size_t i = 0; target && i < tag->attribute_count; i++) {
        const tmxi_field *field = tmxi_field_find(set, tag->attributes[i].name);
        if (field && !tmxi_field_store(state->reader, field, target, tag->attributes[i].value,
                                       tag->span.start)) {
            return false;
        }
    }
    return target != NULL;
}

static bool open_tileset(xml_reader *state, const tmxi_xml_tag *tag, frame *here) {
    state->tileset = tmxi_add_tileset(state->reader, tag->span.start);
    *here =
        (frame){.kind = TILESET, .properties = state->tileset ? &state->tileset->properties : NULL};
    return store_fields(state, tag, tmxi_tileset_fields, state->tileset);
}

static bool open_root(xml_reader *state, const tmxi_xml_tag *tag, frame *here) {
    tmxi_map *map = state->reader->map;
    if (!tmxi_same(tag->name, map ? "map" : state->reader->objects ? "template" : "tileset")) {
        return tmxi_read_wrong_kind(state->reader);
    }
    if (state->reader->objects) {
        here->kind = TEMPLATE;
        return true;
    }
    if (!map) {
        return open_tileset(state, tag, here);
    }
    map->properties.is_unlimited = true;
    *here = (frame){.kind = MAP, .properties = &map->properties, .span = &map->span};
    return store_fields(state, tag, tmxi_map_fields, map);
}

static bool open_layer(xml_reader *state, const tmxi_xml_tag *tag, frame *here) {
    tmxi_layer_kind kind = tmxi_layer_kind_named(tag->name, "layer");
    if (kind == TMXI_UNKNOWN_LAYER) {
        return true;
    }
    tmxi_layer *layer = tmxi_add_layer(state->reader, here->layer, tag->span.start);
    if (!layer) {
        return false;
    }
    layer->kind = kind;
    *here = (frame){
        .kind = LAYER, .layer = layer, .properties = &layer->properties, .span = &layer->span};
    return store_fields(state, tag, tmxi_layer_fields, layer);
}

static bool open_object(xml_reader *state, const tmxi_xml_tag *tag, tmxi_objects *objects,
                        frame *here) {
    tmxi_object *object = state->object = tmxi_add_object(state->reader, objects);
    if (!object) {
        return false;
    }
    *here = (frame){.kind = OBJECT,
                    .layer = here->layer,
                    .properties = &object->properties,
                    .span = &object->span};
    return store_fields(state, tag, tmxi_object_fields, object);
}

static bool open_in_object(const xml_reader *state, const tmxi_xml_tag *tag) {
    const tmxi_reader *reader = state->reader;
    tmxi_object *object = state->object;
    if (object->shape != TMXI_RECTANGLE) {
        return true;
    }
    object->shape = tmxi_object_shape_named(tag->name);
    const char *points = tmxi_xml_value(tag, "points");
    if (!points || (object->shape != TMXI_POLYGON && object->shape != TMXI_POLYLINE)) {
        return true;
    }
    return tmxi_points_read(points, reader->arena, &object->points, &object->point_count) ||
           (object->points
                ? TMXI_FAIL_AT(reader->error, TMXI_BAD_VALUE, reader->source, tag->span.start,
                               "points is \"%.40s\"; make it pairs such as 0,0 16,8", points)
                : tmxi_no_memory(reader->error));
}

static bool open_in_layer(xml_reader *state, const tmxi_xml_tag *tag, frame *here) {
    tmxi_layer *layer = here->layer;
    if (layer->kind == TMXI_GROUP_LAYER) {
        return open_layer(state, tag, here);
    }
    if (layer->kind == TMXI_TILE_LAYER && tmxi_same(tag->name, "data")) {
        here->kind = DATA;
        state->has_chunks = false;
        return tmxi_keep_text(state->reader, &layer->encoding, tmxi_xml_value(tag, "encoding")) &&
               tmxi_keep_text(state->reader, &layer->compression,
                              tmxi_xml_value(tag, "compression"));
    }
    if (layer->kind == TMXI_OBJECT_LAYER && tmxi_same(tag->name, "object")) {
        return open_object(state, tag, &layer->objects, here);
    }
    return true;
}

static bool open_chunk(xml_reader *state, const tmxi_xml_tag *tag, frame *here) {
    here->kind = CHUNK;
    state->has_chunks = true;
    state->chunk = tmxi_add_chunk(state->reader, here->layer, tag->span.start);
    return store_fields(state, tag, tmxi_chunk_fields, state->chunk);
}

static bool note_reference(const xml_reader *state, const tmxi_xml_tag *tag) {
    const char *type = tmxi_xml_value(tag, "type");
    return state->tileset || !type || !tmxi_same(type, "object") ||
           tmxi_add_reference(state->reader, tmxi_xml_value(tag, "value"), tag->span.start);
}

static bool open_property(xml_reader *state, const tmxi_xml_tag *tag, frame *here) {
    tmxi_property *property = tmxi_add_property(state->reader, here->properties, tag->span.start);
    if (!property) {
        return false;
    }
    const char *value = tmxi_xml_value(tag, "value");
    const char *type = tmxi_xml_value(tag, "type");
    property->is_string = !type || tmxi_same(type, "string");
    property->is_compound = type && (tmxi_same(type, "class") || tmxi_same(type, "list"));
    if (type && (tmxi_same(type, "int") || tmxi_same(type, "float") || tmxi_same(type, "object"))) {
        property->type = TMXI_FLOAT;
    } else if (type && tmxi_same(type, "bool")) {
        property->type = TMXI_BOOL;
    }
    here->kind = PROPERTY;
    here->span = &property->span;
    state->collects_text = !value;
    state->text.size = 0;
    const char *custom_type = tmxi_xml_value(tag, "propertytype");
    return tmxi_keep_text(state->reader, &property->name, tmxi_xml_value(tag, "name")) &&
           (!custom_type || tmxi_keep_text(state->reader, &property->custom_type, custom_type)) &&
           tmxi_keep_text(state->reader, &property->value, value) && note_reference(state, tag);
}

/* The items of a list are read only for the objects that they name. */
static bool open_in_property(xml_reader *state, const tmxi_xml_tag *tag, const frame *outer,
                             frame *here) {
    state->collects_text = false;
    if (outer->kind == PROPERTY && tmxi_same(tag->name, "properties")) {
        *here = (frame){.kind = PROPERTIES,
                        .properties = tmxi_add_members(state->reader, outer->properties->last)};
        return here->properties != NULL;
    }
    here->kind = INSIDE_PROPERTY;
    return note_reference(state, tag);
}

static void open_terrains(xml_reader *state, uint32_t set, frame *here) {
    here->kind = TERRAINS;
    state->terrain_set = set;
    memset(state->terrain_counts, 0, sizeof state->terrain_counts);
}

static bool open_in_terrains(xml_reader *state, const tmxi_xml_tag *tag) {
    if (tmxi_same(tag->name, "wangtile")) {
        return tmxi_add_terrain_parts(state->tileset, state->terrain_set,
                                      tmxi_xml_value(tag, "tileid"),
                                      tmxi_xml_value(tag, "wangid")) ||
               tmxi_no_memory(state->reader->error);
    }
    tmxi_terrain_place place = tmxi_same(tag->name, "wangedgecolor")     ? TMXI_AT_EDGES
                               : tmxi_same(tag->name, "wangcornercolor") ? TMXI_AT_CORNERS
                                                                         : TMXI_ANYWHERE;
    const char *name = NULL;
    return !(tmxi_same(tag->name, "terrain") || tmxi_starts_with(tag->name, "wang")) ||
           (tmxi_keep_text(state->reader, &name, tmxi_xml_value(tag, "name")) &&
            (tmxi_add_terrain(state->tileset, state->terrain_set, place,
                              ++state->terrain_counts[place], name) ||
             tmxi_no_memory(state->reader->error)));
}

static bool open_in_tileset(xml_reader *state, const tmxi_xml_tag *tag, frame *here) {
    tmxi_tileset *tileset = state->tileset;
    if (tmxi_same(tag->name, "tile")) {
        state->tile = tmxi_add_tile(state->reader, tileset, tag->span.start);
        *here = (frame){.kind = TILE, .properties = state->tile ? &state->tile->properties : NULL};
        return store_fields(state, tag, tmxi_tile_fields, state->tile) &&
               (tmxi_add_terrain_parts(tileset, 0, tmxi_xml_value(tag, "id"),
                                       tmxi_xml_value(tag, "terrain")) ||
                tmxi_no_memory(state->reader->error));
    }
    if (tmxi_same(tag->name, "wangsets")) {
        here->kind = WANG_SETS;
    } else if (tmxi_same(tag->name, "terraintypes")) {
        open_terrains(state, 0, here);
    }
    if (tmxi_same(tag->name, "image")) {
        tileset->has_image = true;
        return store_fields(state, tag, tmxi_image_fields, &tileset->image);
    }
    if (tmxi_same(tag->name, "tileoffset")) {
        return store_fields(state, tag, tmxi_point_fields, &tileset->tile_offset);
    }
    return !tmxi_same(tag->name, "grid") || store_fields(state, tag, tmxi_grid_fields, tileset);
}

static bool open_in_tile(const xml_reader *state, const tmxi_xml_tag *tag, frame *here) {
    if (tmxi_same(tag->name, "objectgroup")) {
        *here = (frame){.kind = TILE_SHAPES, .properties = &state->tile->group_properties};
    } else if (tmxi_same(tag->name, "animation")) {
        here->kind = ANIMATION;
    }
    return !tmxi_same(tag->name, "image") ||
           store_fields(state, tag, tmxi_tile_image_fields, state->tile);
}

static bool on_open(void *user, const tmxi_xml_tag *tag) {
    xml_reader *state = user;
    const frame *outer = &state->frames[state->depth];
    frame *here = &state->frames[++state->depth];
    *here = (frame){.kind = IGNORED, .layer = outer->layer, .properties = outer->properties};
    if ((outer->kind == MAP || outer->kind == LAYER || outer->kind == OBJECT ||
         outer->kind == TILESET || outer->kind == TILE || outer->kind == TILE_SHAPES) &&
        tmxi_same(tag->name, "properties")) {
        here->kind = PROPERTIES;
        return true;
    }
    if (outer->kind == LAYER && tmxi_same(tag->name, "image")) {
        return store_fields(state, tag, tmxi_image_fields, &outer->layer->image);
    }
    switch (outer->kind) {
    case DOCUMENT:
        return open_root(state, tag, here);
    case MAP:
        return tmxi_same(tag->name, "tileset") ? open_tileset(state, tag, here)
                                               : open_layer(state, tag, here);
    case LAYER:
        return open_in_layer(state, tag, here);
    case DATA:
        return !tmxi_same(tag->name, "chunk") || open_chunk(state, tag, here);
    case OBJECT:
        return open_in_object(state, tag);
    case PROPERTIES:
        return !tmxi_same(tag->name, "property") || open_property(state, tag, here);
    case PROPERTY:
    case INSIDE_PROPERTY:
        return open_in_property(state, tag, outer, here);
    case TILESET:
        return open_in_tileset(state, tag, here);
    case TILE:
        return open_in_tile(state, tag, here);
    case TILE_SHAPES:
        return !tmxi_same(tag->name, "object") ||
               open_object(state, tag, &state->tileset->shapes, here);
    case ANIMATION:
        return store_fields(state, tag, tmxi_frame_fields,
                            tmxi_add_frame(state->reader, state->tileset, state->tile));
    case WANG_SETS:
        open_terrains(state, ++state->wang_set_count, here);
        return true;
    case TERRAINS:
        return open_in_terrains(state, tag);
    case TEMPLATE:
        if (tmxi_same(tag->name, "object")) {
            return open_object(state, tag, state->reader->objects, here);
        }
        return !tmxi_same(tag->name, "tileset") || open_tileset(state, tag, here);
    default:
        return true;
    }
}

static bool on_close(void *user, tmxi_span element, tmxi_span content) {
    xml_reader *state = user;
    const frame *here = &state->frames[state->depth--];
    if (here->span) {
        *here->span = element;
    }
    if (state->frames[state->depth].kind == MAP) {
        state->reader->map->last_child = element;
    }
    if (here->kind == CHUNK) {
        state->chunk->content = content;
        state->chunk->element = element;
    } else if (here->kind == DATA && !state->has_chunks) {
        tmxi_chunk *chunk = tmxi_add_chunk(state->reader, here->layer, element.start);
        if (!chunk) {
            return false;
        }
        *chunk = (tmxi_chunk){.width = TMXI_NO_SIZE, .content = content, .element = element};
    } else if (here->kind == TILE) {
        state->tile->shape_count = state->tileset->shapes.count - state->tile->first_shape;
        state->tile = NULL;
    } else if (here->kind == TILESET) {
        tmxi_tileset *tileset = state->tileset;
        state->tileset = NULL;
        return tmxi_finish_tileset(state->reader, tileset);
    } else if (here->kind == PROPERTY && state->collects_text) {
        state->collects_text = false;
        const char *text = tmxi_buffer_text(&state->text);
        return state->text.failed
                   ? tmxi_no_memory(state->reader->error)
                   : tmxi_keep_text(state->reader, &here->properties->last->value, text);
    }
    return true;
}

static void on_text(void *user, const char *text, size_t size) {
    xml_reader *state = user;
    if (state->collects_text) {
        tmxi_put_bytes(&state->text, text, size);
    }
}

bool tmxi_read_xml(tmxi_reader *reader) {
    xml_reader state = {.reader = reader, .frames = {{.kind = DOCUMENT}}};
    tmxi_xml_handler handler = {
        .open = on_open, .close = on_close, .text = on_text, .user = &state, .skip_cells = true};
    tmxi_span all = {reader->source->start, reader->source->bytes.size};
    bool ok = tmxi_xml_parse(reader->source, all, &handler, reader->error);
    tmxi_buffer_free(&state.text);
    return ok;
}
