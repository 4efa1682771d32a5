/* The one model that TMX and TMJ are read into. It notes where cell data lies instead of holding
 * it, and where everything that `update` may edit lies. Text fields are never NULL. */
#pragma once

#include "base/plane.h"
#include "base/sort.h"
#include "tiled/source.h"

/* docs/limits.md tells users of these. */
enum {
    TMXI_MAX_GROUP_DEPTH = 100,
    TMXI_MAX_LAYERS = 10000, /* With the groups. */
    TMXI_MAX_TILESETS = 10000,
    TMXI_MAX_CHUNKS = 1 << 22,
    TMXI_MAX_TILES = 1 << 20,   /* That one tileset describes. */
    TMXI_MAX_PROPERTIES = 1000, /* Of anything but the map, whose own are gone through once. */
    TMXI_MAX_MEMBER_DEPTH = 16, /* Of classes inside classes. */
    TMXI_MAX_NAME_SIZE = 4096   /* Bytes. A layer's has those of its groups before it. */
};
#define TMXI_MAX_MAP_CELLS 2147483648U

/* A gid's top four bits mirror or turn its tile. */
#define TMXI_GID_MASK 0x0FFFFFFFU

typedef enum { TMXI_STRING, TMXI_BOOL, TMXI_INT, TMXI_FLOAT } tmxi_value_type;

typedef struct tmxi_property {
    const char *name;
    const char *value; /* As text, whatever its type; "" for a class or a list. */
    bool is_string;
    bool is_compound;     /* A class or a list. */
    tmxi_value_type type; /* Any number is a float, and whatever else is not a bool is a string. */
    const char *custom_type;         /* The name of its class or enum, or NULL. */
    struct tmxi_properties *members; /* Of a class, those that the file sets; or NULL. */
    /* Only in a flattened list, for a member such as "body.friction": the last part of its name. */
    const char *member_name;
    tmxi_span span;
    struct tmxi_property *next;
} tmxi_property;

typedef struct tmxi_properties {
    tmxi_property *first, *last;
    uint32_t count;
    bool is_unlimited;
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

/* The name of the element or member that gives an object its shape; a rectangle needs none. */
const char *tmxi_object_shape_name(tmxi_object_shape shape);

typedef struct {
    int32_t id; /* 0 in files from before object ids. */
    uint32_t gid;
    tmxi_object_shape shape;
    bool visible;
    bool has_rotation; /* Even 0 overrides that of a template. */
    double x, y, width, height, rotation;
    double opacity;           /* Negative if it is not given: then it is its template's, or 1. */
    const tmxi_point *points; /* From x,y. */
    size_t point_count;
    const char *name, *class_name, *template_path;
    tmxi_properties properties;
    tmxi_span span;
} tmxi_object;

typedef TMXI_ARRAY(tmxi_object) tmxi_objects;

typedef struct {
    const char *path;         /* "" if there is none, or if it is embedded. */
    const char *clear_colour; /* One that stands for transparent, or "". */
} tmxi_image_file;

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
    size_t index; /* Its place in the list that `next` makes. */
    const char *name, *class_name;
    bool visible;
    bool is_generated; /* We wrote it, so it is never a source of colliders. update/ sets this. */
    double opacity;
    const char *tint, *draw_order;
    tmxi_image_file image;
    double parallax_x, parallax_y;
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

    tmxi_objects objects;
    tmxi_span json_objects; /* TMJ: the array. */
} tmxi_layer;

/* A tile about which its tileset says something. */
typedef struct {
    uint32_t id;
    const char *class_name;
    const char *image;                 /* In a collection of images. */
    int32_t image_width, image_height; /* As the tileset records them. */
    int32_t width, height;             /* Of the part of the image that it shows; or 0. */
    tmxi_point corner;                 /* Of that part. */
    size_t first_frame, frame_count;   /* Of its animation. */
    tmxi_properties properties;
    tmxi_properties group_properties; /* Those of its group of shapes, which its own hide. */
    size_t first_shape, shape_count;
    /* What it takes from its frames; tiled/animation.c sets these. The class may be NULL. */
    const tmxi_properties *frame_properties;
    const char *frame_class;
} tmxi_tile;

typedef struct {
    double tile; /* Its id. */
} tmxi_animation_frame;

/* tiled/terrains.h says what these mean. */
typedef struct {
    uint64_t key;
    const char *name;
} tmxi_terrain;

/* A map's or template's entry for a tileset, or the content of a tileset file. */
typedef struct {
    uint32_t first_gid;
    const char *source; /* The file that holds the rest, or "" if it is here. */
    const char *file;   /* The one that this was read from, or NULL for the map. */
    uint64_t version;   /* Of that file, by whatever path it is reached; or 0. */
    size_t offset;
    const char *name, *class_name;
    bool is_built_in; /* One of Tiled's own, such as that for automapping rules. */
    tmxi_properties properties;
    int32_t tile_width, tile_height, tile_count;
    bool has_image; /* One for all tiles; else it is a collection. */
    tmxi_image_file image;
    double margin, spacing;
    tmxi_point tile_offset;
    const char *grid_orientation;
    int32_t grid_width, grid_height;
    const char *object_alignment, *render_size, *fill_mode;
    TMXI_ARRAY(tmxi_tile) tiles; /* By id. */
    tmxi_objects shapes;
    TMXI_ARRAY(tmxi_animation_frame) frames;
    TMXI_ARRAY(tmxi_terrain) terrains;
    TMXI_ARRAY(tmxi_pair) terrain_parts; /* A tile's id, and the key of a terrain that it shows. */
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
    const tmxi_vfs *vfs;
    struct tmxi_file_cache *files; /* That of its context. */
    tmxi_reporter reporter;

    const char *orientation, *render_order;
    int32_t width, height, tile_width, tile_height;
    bool infinite;
    const char *stagger_axis, *stagger_index;
    int32_t hex_side;
    double skew_x, skew_y;
    int32_t next_layer_id, next_object_id;
    tmxi_properties properties;
    TMXI_ARRAY(tmxi_tileset) tilesets;
    tmxi_pair *first_gids; /* Of the tilesets, sorted, each with its index. */
    tmxi_layer *first_layer, *last_layer;
    size_t layer_count, chunk_count;
    uint64_t cell_count;            /* In all its layers, painted or not. */
    TMXI_ARRAY(const char *) links; /* The paths of tilesets, images and templates. */
    TMXI_ARRAY(tmxi_reference) references;
    TMXI_ARRAY(size_t) json_compounds; /* TMJ: where class and list properties begin. */

    tmxi_span span;
    tmxi_span last_child; /* TMX: the last element inside <map>. */
    tmxi_span json_layers, json_next_layer_id, json_next_object_id; /* TMJ: those values. */
} tmxi_map;

void tmxi_map_free(tmxi_map *map);

/* Tells the map's owner that the result depends on a file, which may be missing. Call it before
 * reading the file, so that a watcher misses no change. A NULL path is passed over. */
void tmxi_map_note_read(const tmxi_map *map, const char *path);

/* The entry with the largest firstgid that is not above `gid`, or NULL. */
const tmxi_tileset *tmxi_tileset_of(const tmxi_map *map, uint32_t gid);

/* NULL for a tile about which the tileset says nothing. */
const tmxi_tile *tmxi_tile_of(const tmxi_tileset *tileset, uint32_t id);

void tmxi_tileset_free(tmxi_tileset *tileset);

/* The last property of this name, as in Tiled, or NULL. */
const tmxi_property *tmxi_property_find(const tmxi_properties *properties, const char *name);

/* Adds a copy of a property to the end of a list, and gives it. NULL when memory is out. */
tmxi_property *tmxi_property_append(tmxi_properties *list, const tmxi_property *property,
                                    tmxi_arena *arena);

/* "true", "yes", "on" and any number but 0 are true; "false", "no", "off" and 0 are false. Other
 * text is neither. */
bool tmxi_property_is_true(const tmxi_property *property);
bool tmxi_property_is_false(const tmxi_property *property);

/* Whether the layer and all its groups are visible. */
bool tmxi_layer_is_visible(const tmxi_layer *layer);

/* Writes "Group/Name". */
void tmxi_layer_path(const tmxi_layer *layer, tmxi_buffer *path);

/* Adds a layer's path, in quotes, to a list for a message. A very long list ends in "...". */
void tmxi_layer_list_add(tmxi_buffer *list, const tmxi_layer *layer);

/* The layer's offset plus those of its groups, in pixels. */
tmxi_point tmxi_layer_offset(const tmxi_layer *layer);
