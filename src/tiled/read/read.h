/* What the TMX and TMJ readers share: tables of fields (fields.c), and model building (model.c). */
#pragma once

#include "tiled/map.h"
#include "tiled/read/points.h"

/* A width or height that the file did not give. */
#define TMXI_NO_SIZE INT32_MIN

/* The target is `map` if that is set; else, if `objects` is set, a template in `objects` and
 * `tileset`; else `tileset`. Every function that fails has set `error`. */
typedef struct {
    const tmxi_source *source;
    tmxi_arena *arena;
    tmxc_error *error;
    tmxi_map *map;
    tmxi_tileset *tileset;
    tmxi_objects *objects;
} tmxi_reader;

/* tmxi_read detects the format from the content, and calls one of the other two. */
bool tmxi_read(tmxi_reader *reader);
bool tmxi_read_xml(tmxi_reader *reader);
bool tmxi_read_json(tmxi_reader *reader);

/* Sets the error for a file that is not the map, tileset or template expected. Returns false. */
bool tmxi_read_wrong_kind(const tmxi_reader *reader);

/* An XML attribute or JSON member, and the struct member that receives it. */
typedef struct {
    const char *name;
    int type; /* How fields.c parses and stores it. */
    size_t offset;
} tmxi_field;

/* Each table ends with a zeroed row, and stores into the struct that it is named after, except that
 * a grid's fields go into a tileset, and a tile image's into a tile. */
extern const tmxi_field tmxi_map_fields[], tmxi_layer_fields[], tmxi_chunk_fields[],
    tmxi_object_fields[], tmxi_tileset_fields[], tmxi_grid_fields[], tmxi_tile_fields[],
    tmxi_tile_image_fields[], tmxi_frame_fields[], tmxi_image_fields[], tmxi_point_fields[];

/* NULL for a name that the model does not keep. */
const tmxi_field *tmxi_field_find(const tmxi_field *set, const char *name);
bool tmxi_field_store(const tmxi_reader *reader, const tmxi_field *field, void *target,
                      const char *text, size_t offset);

/* The shape that an element or member of this name gives an object; TMXI_RECTANGLE for others. */
tmxi_object_shape tmxi_object_shape_named(const char *name);

/* TMX and TMJ differ only in their name for a tile layer. `name` may be NULL. */
tmxi_layer_kind tmxi_layer_kind_named(const char *name, const char *tile_layer_name);

/* Each adds one item with its defaults, and returns NULL or false on failure. A pointer to an
 * object, chunk, tile or tileset is valid until the next of its kind is added. */
tmxi_layer *tmxi_add_layer(const tmxi_reader *reader, const tmxi_layer *group, size_t offset);
tmxi_object *tmxi_add_object(const tmxi_reader *reader, tmxi_objects *objects);
tmxi_chunk *tmxi_add_chunk(const tmxi_reader *reader, tmxi_layer *layer, size_t offset);
tmxi_tileset *tmxi_add_tileset(const tmxi_reader *reader, size_t offset);
tmxi_property *tmxi_add_property(const tmxi_reader *reader, tmxi_properties *properties,
                                 size_t offset);
tmxi_tile *tmxi_add_tile(const tmxi_reader *reader, tmxi_tileset *tileset, size_t offset);
tmxi_animation_frame *tmxi_add_frame(const tmxi_reader *reader, tmxi_tileset *tileset,
                                     tmxi_tile *tile);
tmxi_properties *tmxi_add_members(const tmxi_reader *reader, tmxi_property *property);
bool tmxi_add_reference(const tmxi_reader *reader, const char *id, size_t offset);

/* Sorts a tileset's tiles by id, and merges those that are described twice. */
bool tmxi_finish_tileset(const tmxi_reader *reader, tmxi_tileset *tileset);

/* Copies `text`, which may be NULL for "", into the model. */
bool tmxi_keep_text(const tmxi_reader *reader, const char **target, const char *text);
