/* Adds layers, objects, tilesets and the like to the model, with their defaults and limits. */
#include "tiled/read/read.h"

#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "tiled/terrains.h"

bool tmxi_read_wrong_kind(const tmxi_reader *reader) {
    const tmxi_source *source = reader->source;
    const char *what = reader->map       ? "this is not a Tiled map; name a TMX or TMJ map"
                       : reader->objects ? "this is not a Tiled template; name a TX or TJ file"
                                         : "this is not a Tiled tileset; name a TSX or TSJ file";
    if (tmxi_starts_with(source->bytes.data, "version https://git-lfs")) {
        what = "this is a Git LFS pointer, not the file itself; run git lfs pull";
    }
    tmxi_source_syntax_error(reader->error, source, source->start, what);
    return false;
}

const char *tmxi_object_shape_name(tmxi_object_shape shape) {
    static const char *const names[] = {[TMXI_RECTANGLE] = "rectangle",
                                        [TMXI_ELLIPSE] = "ellipse",
                                        [TMXI_CAPSULE] = "capsule",
                                        [TMXI_POINT] = "point",
                                        [TMXI_POLYGON] = "polygon",
                                        [TMXI_POLYLINE] = "polyline",
                                        [TMXI_TEXT] = "text"};
    return names[shape];
}

tmxi_object_shape tmxi_object_shape_named(const char *name) {
    for (tmxi_object_shape shape = TMXI_ELLIPSE; shape <= TMXI_TEXT; shape++) {
        if (tmxi_same(name, tmxi_object_shape_name(shape))) {
            return shape;
        }
    }
    return TMXI_RECTANGLE;
}

tmxi_layer_kind tmxi_layer_kind_named(const char *name, const char *tile_layer_name) {
    const char *const names[] = {[TMXI_TILE_LAYER] = tile_layer_name,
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

/* Pushes an item and yields its address; or sets the error and yields NULL. */
#define APPEND(reader, array, item)                                                                \
    (TMXI_PUSH(array, item) || tmxi_no_memory((reader)->error) ? &(array).items[(array).count - 1] \
                                                               : NULL)

static void *allocate(const tmxi_reader *reader, size_t size) {
    void *memory = tmxi_arena_allocate(reader->arena, size);
    if (!memory) {
        tmxi_no_memory(reader->error);
    }
    return memory;
}

static bool check_limit(const tmxi_reader *reader, size_t offset, size_t count, int most,
                        const char *things, const char *remedy) {
    return count < (size_t)most ||
           TMXI_FAIL_AT(reader->error, TMXI_OVER_LIMIT, reader->source, offset,
                        "this is over the limit of %d %s; %s", most, things, remedy);
}

tmxi_layer *tmxi_add_layer(const tmxi_reader *reader, const tmxi_layer *group, size_t offset) {
    int depth = 0;
    for (const tmxi_layer *outer = group; outer; outer = outer->group) {
        depth++;
    }
    if (depth > TMXI_MAX_GROUP_DEPTH) {
        tmxi_error_set(reader->error, TMXI_ABOUT(TMXI_OVER_LIMIT, TMXI_AT(reader->source, offset)),
                       "groups are nested more than %d deep; flatten them", TMXI_MAX_GROUP_DEPTH);
        return NULL;
    }
    if (!check_limit(reader, offset, reader->map->layer_count++, TMXI_MAX_LAYERS, "layers in a map",
                     "merge some, or split the map")) {
        return NULL;
    }
    tmxi_layer *layer = allocate(reader, sizeof *layer);
    if (layer) {
        *layer = (tmxi_layer){.index = reader->map->layer_count - 1,
                              .name = "",
                              .class_name = "",
                              .visible = true,
                              .opacity = 1,
                              .tint = "",
                              .draw_order = "",
                              .image = {.path = "", .clear_colour = ""},
                              .parallax_x = 1,
                              .parallax_y = 1,
                              .span = {offset, offset},
                              .group = group,
                              .width = TMXI_NO_SIZE,
                              .height = TMXI_NO_SIZE,
                              .encoding = "",
                              .compression = ""};
        tmxi_map *map = reader->map;
        *(map->last_layer ? &map->last_layer->next : &map->first_layer) = layer;
        map->last_layer = layer;
    }
    return layer;
}

tmxi_object *tmxi_add_object(const tmxi_reader *reader, tmxi_objects *objects) {
    tmxi_object object = {
        .visible = true, .opacity = -1, .name = "", .class_name = "", .template_path = ""};
    return APPEND(reader, *objects, object);
}

tmxi_chunk *tmxi_add_chunk(const tmxi_reader *reader, tmxi_layer *layer, size_t offset) {
    if (!check_limit(reader, offset, reader->map->chunk_count++, TMXI_MAX_CHUNKS, "chunks in a map",
                     "raise its chunk size in Tiled, or split it")) {
        return NULL;
    }
    return APPEND(reader, layer->chunks, (tmxi_chunk){0});
}

tmxi_tileset *tmxi_add_tileset(const tmxi_reader *reader, size_t offset) {
    tmxi_tileset tileset = {.first_gid = 1,
                            .source = "",
                            .offset = offset,
                            .name = "",
                            .class_name = "",
                            .image = {.path = "", .clear_colour = ""},
                            .grid_orientation = "",
                            .object_alignment = "",
                            .render_size = "",
                            .fill_mode = ""};
    if (!reader->map) {
        tmxi_tileset_free(reader->tileset);
        *reader->tileset = tileset;
        return reader->tileset;
    }
    if (!check_limit(reader, offset, reader->map->tilesets.count, TMXI_MAX_TILESETS,
                     "tilesets in a map", "remove or join some")) {
        return NULL;
    }
    return APPEND(reader, reader->map->tilesets, tileset);
}

tmxi_property *tmxi_add_property(const tmxi_reader *reader, tmxi_properties *properties,
                                 size_t offset) {
    if (!properties->is_unlimited &&
        !check_limit(reader, offset, properties->count, TMXI_MAX_PROPERTIES,
                     "properties on one thing", "remove some")) {
        return NULL;
    }
    tmxi_property *property =
        tmxi_property_append(properties, &(tmxi_property){.name = "", .value = ""}, reader->arena);
    if (!property) {
        tmxi_no_memory(reader->error);
    }
    return property;
}

tmxi_properties *tmxi_add_members(const tmxi_reader *reader, tmxi_property *property) {
    return property->members = allocate(reader, sizeof *property->members);
}

tmxi_animation_frame *tmxi_add_frame(const tmxi_reader *reader, tmxi_tileset *tileset,
                                     tmxi_tile *tile) {
    tile->first_frame = tile->frame_count++ ? tile->first_frame : tileset->frames.count;
    return APPEND(reader, tileset->frames, (tmxi_animation_frame){.tile = tile->id});
}

tmxi_tile *tmxi_add_tile(const tmxi_reader *reader, tmxi_tileset *tileset, size_t offset) {
    if (!check_limit(reader, offset, tileset->tiles.count, TMXI_MAX_TILES,
                     "tiles that a tileset describes", "split the tileset")) {
        return NULL;
    }
    tmxi_tile tile = {.class_name = "", .image = "", .first_shape = tileset->shapes.count};
    return APPEND(reader, tileset->tiles, tile);
}

static uint64_t id_of(const void *tile) {
    return ((const tmxi_tile *)tile)->id;
}

/* JSON before Tiled 1.2 describes a tile twice: once for its properties, once for the rest. */
static void combine(tmxi_tile *tile, const tmxi_tile *more) {
    tmxi_properties properties = more->properties.first ? more->properties : tile->properties;
    if (more->shape_count || *more->class_name || *more->image || more->frame_count) {
        *tile = *more;
    }
    tile->properties = properties;
}

bool tmxi_finish_tileset(const tmxi_reader *reader, tmxi_tileset *tileset) {
    if (!TMXI_SORT(tileset->tiles, id_of) || !tmxi_sort_terrains(tileset)) {
        return tmxi_no_memory(reader->error);
    }
    tmxi_tile *tiles = tileset->tiles.items;
    size_t kept = 0;
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        if (kept && tiles[kept - 1].id == tiles[i].id) {
            combine(&tiles[kept - 1], &tiles[i]);
        } else {
            tiles[kept++] = tiles[i];
        }
    }
    tileset->tiles.count = kept;
    return true;
}

bool tmxi_add_reference(const tmxi_reader *reader, const char *id, size_t offset) {
    double number = 0;
    if (!reader->map || !id || !tmxi_number_read_whole(id, strlen(id), 1, INT32_MAX, &number)) {
        return true;
    }
    tmxi_reference reference = {.id = (int32_t)number, .offset = offset};
    return TMXI_PUSH(reader->map->references, reference) || tmxi_no_memory(reader->error);
}

bool tmxi_keep_text(const tmxi_reader *reader, const char **target, const char *text) {
    const char *copy = text && *text ? tmxi_arena_text(reader->arena, text) : "";
    if (!copy) {
        return tmxi_no_memory(reader->error);
    }
    *target = copy;
    return true;
}
