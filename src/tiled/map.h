/* The one model that TMX and TMJ are read into. It notes where cell data lies instead of holding
 * it, and where everything that `update` may edit lies. Text fields are never NULL. */
#ifndef TMXI_TILED_MAP_H
#define TMXI_TILED_MAP_H

#include "base/arena.h"
#include "base/array.h"
#include "tiled/source.h"

enum { TMXI_MAX_GROUP_DEPTH = 100 };

typedef struct tmxi_property {
    const char *name;
    const char *value; /* As text, whatever its type; "" for a class or a list. */
    bool is_string;
    tmxi_span span;
    struct tmxi_property *next;
} tmxi_property;

typedef struct {
    tmxi_property *first, *last;
    tmxi_span json_list; /* TMJ: the array, or the object of the layout before Tiled 1.2. */
} tmxi_properties;

typedef enum {
    TMXI_RECTANGLE,
    TMXI_ELLIPSE,
    TMXI_CAPSULE,
    TMXI_POINT,
    TMXI_POLYGON,
    TMXI_POLYLINE,
    TMXI_TEXT
} tmxi_object_shape;

typedef struct {
    int32_t id; /* 0 in files from before object ids. */
    uint32_t gid;
    tmxi_object_shape shape;
    double x, y, width, height, rotation;
    const char *name, *class_name, *template_path;
    tmxi_properties properties;
    tmxi_span span;
} tmxi_object;

/* A block of cells. A finite layer is one chunk. */
typedef struct {
    int32_t x, y, width, height;
    tmxi_span content; /* Between the tags, brackets or quotes. */
    tmxi_span element; /* TMX: with the tags. */
} tmxi_chunk;

typedef enum {
    TMXI_TILE_LAYER,
    TMXI_OBJECT_LAYER,
    TMXI_IMAGE_LAYER,
    TMXI_GROUP_LAYER,
    TMXI_UNKNOWN_LAYER
} tmxi_layer_kind;

typedef struct tmxi_layer {
    tmxi_layer_kind kind;
    int32_t id;
    const char *name;
    bool visible;
    double offset_x, offset_y; /* Pixels; its own, without its groups'. */
    tmxi_properties properties;
    tmxi_span span;
    const struct tmxi_layer *group;
    struct tmxi_layer *next; /* In the file's order, a group before its layers. */

    double shift_x, shift_y; /* Cells: the old x and y attributes. */
    int32_t width, height;
    int32_t start_x, start_y; /* TMJ: the first cell of a plain "data". */
    const char *encoding, *compression;
    TMXI_ARRAY(tmxi_chunk) chunks;

    TMXI_ARRAY(tmxi_object) objects;
    tmxi_span json_objects; /* TMJ: the array. */
} tmxi_layer;

typedef struct tmxi_shaped_tile {
    uint32_t id;
    struct tmxi_shaped_tile *next;
} tmxi_shaped_tile;

/* A map's entry for a tileset, or the content of a tileset file. */
typedef struct {
    uint32_t first_gid;
    const char *source; /* The file that holds the rest, or "" if it is here. */
    size_t offset;
    const char *name;
    tmxi_shaped_tile *shaped_tiles; /* The tiles that have collision shapes. */
} tmxi_tileset;

/* A property that names an object. */
typedef struct {
    int32_t id;
    size_t offset;
} tmxi_reference;

typedef struct {
    tmxi_source source;
    tmxi_arena arena;
    const char *path;    /* The file that was read, or NULL. */
    const char *origin;  /* Where the map really lives, or NULL. */
    const char *project; /* The Tiled project that the caller named, or NULL. */
    void (*warn)(void *user, const char *message); /* Or NULL. */
    void *warn_user;

    const char *orientation;
    int32_t width, height, tile_width, tile_height;
    bool infinite;
    int32_t next_layer_id, next_object_id;
    TMXI_ARRAY(tmxi_tileset) tilesets;
    tmxi_layer *first_layer, *last_layer;
    TMXI_ARRAY(const char *) links; /* The paths of tilesets, images and templates. */
    TMXI_ARRAY(tmxi_reference) references;
    TMXI_ARRAY(size_t) json_compounds; /* TMJ: where class and list properties begin. */

    tmxi_span span;
    tmxi_span last_child; /* TMX: the last element inside <map>. */
    tmxi_span json_layers, json_next_layer_id, json_next_object_id; /* TMJ: those values. */
} tmxi_map;

/* Parses map->source into the rest of a zeroed map. */
bool tmxi_map_parse(tmxi_map *map, tmxi_error *error);
void tmxi_map_free(tmxi_map *map);

/* Hands "file: warning: ..." to the map's owner. */
void tmxi_map_warn(const tmxi_map *map, const char *format, ...) TMXI_PRINTF(2, 3);

/* The last property of this name, as in Tiled, or NULL. */
const tmxi_property *tmxi_property_find(const tmxi_properties *properties, const char *name);

/* Whether a property's text is "true" or a number other than 0. */
bool tmxi_property_is_true(const tmxi_property *property);

/* Writes "Group/Name". */
void tmxi_layer_path(const tmxi_layer *layer, tmxi_buffer *path);

/* Adds a layer's path, in quotes, to a list for a message. A very long list ends in "...". */
void tmxi_layer_list_add(tmxi_buffer *list, const tmxi_layer *layer);

/* The layer's offset plus those of its groups, in pixels. */
void tmxi_layer_offset(const tmxi_layer *layer, double *x, double *y);

#endif
