/* tmxcollider: Box2D colliders from Tiled maps.
 *
 * The library never prints or exits, keeps no global state, and ignores the locale. All text is
 * UTF-8. A call that fails gives NULL or false, fills `error` unless that is NULL, and leaves
 * nothing to free. Every _free function accepts NULL.
 *
 * Structs that begin with `size` may gain members at their end in later versions, and so may
 * tmxc_colliders, tmxc_plan, tmxc_world, tmxc_project_file, tmxc_picture and tmxc_atlas, which only
 * the library allocates. All other structs are frozen, because they stand in arrays or are the
 * caller's: tmxc_error, tmxc_text, tmxc_setting, tmxc_path, tmxc_output, tmxc_rect, tmxc_point,
 * tmxc_box, tmxc_polygon, tmxc_circle, tmxc_chain, tmxc_building, tmxc_property, tmxc_material,
 * tmxc_extent, tmxc_pack_item, tmxc_placed_map and tmxc_file. What they would gain comes as
 * parallel arrays in tmxc_colliders, or by new calls. */
#ifndef TMXCOLLIDER_H
#define TMXCOLLIDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library, such as "1.2.3". */
const char *tmxc_version(void);

/* ---- Errors and text ---- */

typedef enum tmxc_status {
    TMXC_OK = 0,
    TMXC_ERROR_USAGE = 2, /* A wrong setting or argument. */
    TMXC_ERROR_INPUT = 3, /* A file is missing, broken or past a limit. */
    TMXC_ERROR_WRITE = 4, /* A file could not be written, or must not be. */
    TMXC_ERROR_MEMORY = 5
} tmxc_status;

typedef struct tmxc_error {
    tmxc_status status;
    char message[4096]; /* One line: "file:line: what is wrong; what to do". */
} tmxc_error;

typedef enum tmxc_level { TMXC_LEVEL_ERROR, TMXC_LEVEL_WARNING, TMXC_LEVEL_HINT } tmxc_level;

/* An error, warning or hint as data. A member that does not apply is NULL, 0 or false. */
typedef struct tmxc_diagnostic {
    size_t size; /* sizeof(tmxc_diagnostic) */
    tmxc_level level;
    const char *code;    /* A string constant such as "layer-missing", the same in every version. */
    const char *message; /* The words, without the file and line. */
    size_t problem_size; /* So many bytes of them name no flag; the rest is advice that does. */
    const char *file;    /* An error has no room for one of over 1,900 bytes. */
    size_t line;
    const char *layer; /* Its name. */
    const char *tile;  /* "tileset:id" */
    int32_t object;    /* Its id. */
    bool has_cell;
    int32_t cell_x, cell_y;
    const char *setting; /* The name of the one that would help. */
} tmxc_diagnostic;

/* Fills `diagnostic`, whose `size` is set, from the error of a call that failed. Its texts point
 * into the error, which may be a copy of the whole struct. */
void tmxc_error_diagnostic(const tmxc_error *error, tmxc_diagnostic *diagnostic);

typedef struct tmxc_text {
    char *data; /* A NUL follows the `size` bytes. */
    size_t size;
} tmxc_text;

void tmxc_text_free(tmxc_text *text);

/* ---- Settings ---- */

typedef enum tmxc_setting_type {
    TMXC_SETTING_SWITCH, /* "true" or "false". */
    TMXC_SETTING_CHOICE,
    TMXC_SETTING_NUMBER,
    TMXC_SETTING_TEXT,
    TMXC_SETTING_LIST
} tmxc_setting_type;

typedef struct tmxc_setting {
    const char *name; /* The flag, without its dashes. */
    tmxc_setting_type type;
    const char *argument;     /* For help: "NAME", "4|8"; "" for a switch. */
    const char *default_text; /* For help: the default value, or words for it. */
    const char *help;
} tmxc_setting;

/* Fills `setting` with a row of the settings table. False past the last. */
bool tmxc_setting_at(size_t index, tmxc_setting *setting);

/* The caller's settings. They win over those stored in a map, which win over the nearest
 * tmxcollider.json. Wherever they are passed, NULL means none. */
typedef struct tmxc_settings tmxc_settings;

tmxc_settings *tmxc_settings_new(tmxc_error *error);
void tmxc_settings_free(tmxc_settings *settings);

/* Sets a setting from text, as the flag of that name does. A list gains one item for each call. */
bool tmxc_settings_set(tmxc_settings *settings, const char *name, const char *value,
                       tmxc_error *error);

/* Disregard one setting that is stored in the map, or all of them. An update removes them. */
bool tmxc_settings_unset(tmxc_settings *settings, const char *name, tmxc_error *error);
void tmxc_settings_reset(tmxc_settings *settings);

/* ---- Maps ---- */

/* What calls share: the tilesets and templates that were read. It must outlive its maps. Any number
 * of threads may use one context, and one set of settings that none changes, but a map belongs to
 * one thread at a time. Make the first context before starting threads. */
typedef struct tmxc_context tmxc_context;

tmxc_context *tmxc_context_new(tmxc_error *error);
void tmxc_context_free(tmxc_context *context);

/* Files that are not on the disk, such as those of an archive. A path is that of a map as the
 * caller gave it, or is made from one; its parts are joined by "/", and "." and "name/.." are taken
 * out. A context that threads share calls these from any of them. */
typedef struct tmxc_file_callbacks {
    size_t size; /* sizeof(tmxc_file_callbacks) */
    void *user;
    /* Whether a file exists. If so, it sets the size in bytes; and if files can change, a version
     * that changes with the content. */
    bool (*find)(void *user, const char *path, uint64_t *size, uint64_t *version);
    /* Copies the first `size` bytes of a file that exists, and has as many. */
    bool (*read)(void *user, const char *path, void *bytes, size_t size);
    /* The name of a file in a folder, or NULL past the last. The top of relative paths is "". If
     * this is NULL, no Tiled project is found by itself, and a world's patterns match nothing. */
    const char *(*list)(void *user, const char *folder, size_t index);
} tmxc_file_callbacks;

/* A context that reads every file through these callbacks, and never touches the disk. NULL stands
 * for the disk. */
tmxc_context *tmxc_context_new_with(const tmxc_file_callbacks *files, tmxc_error *error);

/* Zero is the default of every member but `size`, and NULL stands for all defaults. */
typedef struct tmxc_map_options {
    size_t size; /* sizeof(tmxc_map_options) */
    /* Where the map really lives, for finding tmxcollider.json, the Tiled project and tilesets.
     * Default: the file's own path, or nowhere for a map in memory. "" is nowhere. */
    const char *origin;
    /* The Tiled project. Default: the nearest .tiled-project above the origin. */
    const char *project;
    /* Receives each warning about this map, from any later call, as one line. */
    void (*warn)(void *user, const char *message);
    void *warn_user;
    /* Likewise, with `warn_user`, each hint: advice on what is allowed, but is likely a mistake. */
    void (*hint)(void *user, const char *message);
    /* Likewise, the path of each file that the results depend on, the map's own too. A file may
     * come more than once, and one that is missing comes as well. */
    void (*read)(void *user, const char *path);
    /* Likewise, each warning and hint as data, which lasts until the callback returns. */
    void (*diagnostic)(void *user, const tmxc_diagnostic *diagnostic);
    /* Likewise, each item of the list settings that apply to the map, after the warnings
     * "rule-unused" about them. An item without such a warning has matched. */
    void (*rule)(void *user, const char *setting, const char *text);
    /* Mend a git conflict that lies only in the id counters and the generated layers, and warn of
     * objects that share an id. The file changes only when a plan is saved. */
    bool resolve;
} tmxc_map_options;

typedef struct tmxc_map tmxc_map;

/* Reads a TMX or TMJ map; the content tells which. tmxc_map_parse copies the bytes. */
tmxc_map *tmxc_map_load(tmxc_context *context, const char *path, const tmxc_map_options *options,
                        tmxc_error *error);
tmxc_map *tmxc_map_parse(tmxc_context *context, const void *bytes, size_t size,
                         const tmxc_map_options *options, tmxc_error *error);
void tmxc_map_free(tmxc_map *map);

/* A tileset, image or template that the map names, as it is written there; NULL past the last. */
const char *tmxc_map_link_at(const tmxc_map *map, size_t index);

/* Tells `found` the path of each image of the map's tilesets and image layers, which may be
 * missing. A tileset that cannot be read is passed over. */
bool tmxc_map_images(const tmxc_map *map, void (*found)(void *user, const char *path), void *user,
                     tmxc_error *error);

typedef enum tmxc_file_kind {
    TMXC_FILE_OTHER, /* Or missing. */
    TMXC_FILE_MAP,
    TMXC_FILE_TILED /* A tileset, template, world or project. */
} tmxc_file_kind;

/* Tells by its content whether a file on the disk is Tiled's, even a damaged one. Ask before
 * replacing it. */
bool tmxc_identify(const char *path, tmxc_file_kind *kind, tmxc_error *error);

/* Whether a search of a folder should take a file for a map: a .tmx or .tmj that is no collider
 * file, or a .json or .xml that holds a map. It may be damaged. */
bool tmxc_is_map(const char *path, bool *is_map, tmxc_error *error);

typedef struct tmxc_placed_map {
    const char *file; /* From the folder of the world's file. */
    double x, y;      /* Where the map's pixel 0,0 lies in the world: in pixels, y down. */
} tmxc_placed_map;

/* The maps that a .world file lists, which may be missing, then those that its patterns match. */
typedef struct tmxc_world {
    const char *const *maps; /* Paths. One may come twice. */
    size_t map_count;
    const tmxc_placed_map *places; /* One for each map. */
} tmxc_world;

/* From the disk, or through a context's callbacks. */
tmxc_world *tmxc_world_load(const char *path, tmxc_error *error);
tmxc_world *tmxc_world_load_with(tmxc_context *context, const char *path, tmxc_error *error);
void tmxc_world_free(tmxc_world *world);

/* Reads several maps as one infinite map, with no seam where they meet: usually the `places` of the
 * world at `path`. That file is not read, and need not exist. The settings in force there choose
 * the shapes and units, and each map's own choose what is solid. The result can be built, reported
 * and previewed, but not updated or cut into frames. */
tmxc_map *tmxc_map_stitch(tmxc_context *context, const char *path, const tmxc_placed_map *maps,
                          size_t count, const tmxc_map_options *options, tmxc_error *error);

/* The folder that a Tiled project keeps its extensions in. `project` is its file, or a folder in
 * which or above which that lies. */
bool tmxc_project_extensions(const char *project, tmxc_text *folder, tmxc_error *error);

/* ---- Project files ---- */

/* A path, glob or pattern as it is written in a tmxcollider.json. */
typedef struct tmxc_path {
    const char *text; /* It starts at the folder of `file`. */
    const char *file;
    size_t line;
} tmxc_path;

typedef struct tmxc_output {
    tmxc_path to;       /* Its text is NULL for an update of the maps themselves. */
    const char *format; /* NULL if the target's name tells. */
    bool stitch;
    /* The caller's over its own; NULL for an update. Outputs with equal settings share them. */
    const tmxc_settings *settings;
} tmxc_output;

/* What `tmxcollider build` makes. Each list is that of the file, or else of one that it extends, or
 * else NULL. */
typedef struct tmxc_project_file {
    const char *path;
    const tmxc_path *maps;
    size_t map_count;
    const tmxc_path *excludes;
    size_t exclude_count;
    const tmxc_output *outputs;
    size_t output_count;
    const tmxc_path *overridden; /* The globs of the file's own overrides. */
    size_t overridden_count;
} tmxc_project_file;

/* Reads the nearest tmxcollider.json in or above a folder; from the disk if `context` is NULL. Of
 * the options, only `read` is used. */
tmxc_project_file *tmxc_project_file_load(tmxc_context *context, const char *folder,
                                          const tmxc_settings *settings,
                                          const tmxc_map_options *options, tmxc_error *error);
void tmxc_project_file_free(tmxc_project_file *project);

/* ---- Colliders ---- */

/* In Tiled's cell coordinates, whatever the units: y grows downward. */
typedef struct tmxc_rect {
    int32_t x, y, width, height;
} tmxc_rect;

/* Shapes are in metres, as the map looks on screen, with the offsets of their layers. A `material`
 * is an index into tmxc_colliders.materials. `cells` is all 0 unless the shape is just those cells.
 */

typedef struct tmxc_point {
    double x, y;
} tmxc_point;

typedef struct tmxc_box {
    double cx, cy; /* The centre. */
    double hw, hh; /* Half the width and height; both above 0. */
    tmxc_rect cells;
    uint32_t material;
} tmxc_box;

typedef struct tmxc_polygon {
    const tmxc_point *points; /* Convex, and with a positive area in these numbers. */
    size_t point_count;       /* From 3 to 8. */
    tmxc_rect cells;
    uint32_t material;
} tmxc_polygon;

typedef struct tmxc_circle {
    double cx, cy, radius;
    uint32_t material;
} tmxc_circle;

/* A loop has 4 points or more, none twice. Its area is positive in these numbers, or negative if it
 * is a hole. A chain that is no loop has 2 points or more. */
typedef struct tmxc_chain {
    const tmxc_point *points;
    size_t point_count;
    const uint32_t *materials; /* Segment i starts at point i. */
    size_t segment_count;
    bool loop, hole;
} tmxc_chain;

/* Its shapes are parts of the lists in tmxc_colliders, in the order of their top-left corners. */
typedef struct tmxc_building {
    const char *id; /* Its first cell, "x,y", or "object:ID"; a duplicate gains "#2". */
    uint64_t cell_count;
    tmxc_rect bounds;
    double offset_x, offset_y; /* Of its tile layers, in pixels, y down. */
    const tmxc_box *boxes;
    size_t box_count;
    const tmxc_polygon *polygons;
    size_t polygon_count;
    const tmxc_circle *circles;
    size_t circle_count;
    const tmxc_chain *chains;
    size_t chain_count;
} tmxc_building;

typedef enum tmxc_value_type {
    TMXC_VALUE_STRING,
    TMXC_VALUE_BOOL,
    TMXC_VALUE_NUMBER
} tmxc_value_type;

typedef struct tmxc_property {
    const char *name;
    tmxc_value_type type;
    const char *value; /* As text. */
} tmxc_property;

typedef struct tmxc_material {
    const char *name;                      /* Unique. */
    double friction, restitution, density; /* -1 if not set. */
    bool sensor, one_way;
    uint64_t category, mask; /* 1 and all bits, if not set. */
    const tmxc_property
        *properties; /* Those of the above that are set, then the group-by values. */
    size_t property_count;
} tmxc_material;

/* The record of an object of the map. Only the library allocates one, so it may gain members. */
typedef struct tmxc_object {
    int32_t id;
    const char *name, *class_name; /* "" if it has none. */
    const char *layer;             /* "Group/Name" */
    double x, y;                   /* Its position, in the units and axes of the shapes. */
    /* By name, with those that it inherits. A member of a class-typed one is "body.friction". */
    const tmxc_property *properties;
    size_t property_count;
    const char *map; /* In a stitched world, the `file` of its map; else NULL. */
} tmxc_object;

/* Plain data that owns all it points to, and outlives its map and context. */
typedef struct tmxc_colliders {
    const char *orientation;
    int32_t width, height;           /* Cells. They are no bounds if the map is infinite. */
    int32_t tile_width, tile_height; /* Pixels. */
    bool infinite;
    double pixels_per_meter;
    bool y_up;
    const char *source; /* Words that say which layers were solid, and why. */
    uint64_t cell_count;
    const tmxc_material *materials; /* In the order of first use. */
    size_t material_count;
    /* Ordered by first cell, top row first and then leftmost; then the objects, in the map's order.
     */
    const tmxc_building *buildings;
    size_t building_count;
    const tmxc_box *boxes;
    size_t box_count;
    const char *summary; /* The counts and the source, as one line for people. */
    const tmxc_polygon *polygons;
    size_t polygon_count;
    const tmxc_circle *circles;
    size_t circle_count;
    const tmxc_chain *chains;
    size_t chain_count;
    const tmxc_placed_map *maps; /* Those of a stitched world; else none. */
    size_t map_count;
    /* With the setting object-data: for each building and shape, its record or NULL. A shape has
     * one only if a designer gave its generated object a name, a class or properties. An array is
     * NULL if it would have none. */
    bool has_object_data;
    const tmxc_object *const *building_objects;
    const tmxc_object *const *box_objects;
    const tmxc_object *const *polygon_objects;
    const tmxc_object *const *circle_objects;
    const tmxc_object *const *chain_objects;
    const tmxc_object *const *points; /* The chosen objects without an area, in the map's order. */
    size_t point_count;
} tmxc_colliders;

tmxc_colliders *tmxc_build(const tmxc_map *map, const tmxc_settings *settings, tmxc_error *error);

/* A level that is not a Tiled map. */
typedef struct tmxc_grid {
    size_t size;                     /* sizeof(tmxc_grid) */
    const uint8_t *cells;            /* A byte a cell, top row first; any but 0 is solid. */
    int32_t width, height;           /* Cells, from 0 to 1,000,000,000. */
    size_t stride;                   /* Bytes from one row to the next. Default: the width. */
    int32_t tile_width, tile_height; /* Pixels. Defaults: 1, and the tile width. */
} tmxc_grid;

/* Of the settings, merge, connectivity, shape, ppm and y-up apply. */
tmxc_colliders *tmxc_build_grid(const tmxc_grid *grid, const tmxc_settings *settings,
                                tmxc_error *error);
void tmxc_colliders_free(tmxc_colliders *colliders);

/* The building that a cell belongs to, or NULL for an empty cell, in logarithmic time. Where layers
 * with different offsets share the cell, it is the first of their buildings. */
const tmxc_building *tmxc_building_at(const tmxc_colliders *colliders, int32_t x, int32_t y);

/* The name of a format for tmxc_export, or NULL past the last. */
const char *tmxc_format_at(size_t index);

/* The format that a file's extension stands for, in any case; "json" if it stands for none. */
const char *tmxc_format_of(const char *path);

/* Writes a collider file into `text`. A NULL format is "json". */
bool tmxc_export(const tmxc_colliders *colliders, const char *format, tmxc_text *text,
                 tmxc_error *error);

/* Likewise. Where a format declares names, as a C header does, they are made from that of the file
 * `path`, which may be NULL. Nothing is written to it. */
bool tmxc_export_for(const tmxc_colliders *colliders, const char *format, const char *path,
                     tmxc_text *text, tmxc_error *error);

/* Likewise, but hands the text to `write` piece by piece, so that only a C header or a scene is
 * ever held whole. If that gives false, it is not called again, and the export fails with
 * TMXC_ERROR_WRITE.
 */
bool tmxc_export_to(const tmxc_colliders *colliders, const char *format, const char *path,
                    bool (*write)(void *user, const char *bytes, size_t size), void *user,
                    tmxc_error *error);

/* ---- Reports ---- */

typedef enum tmxc_style { TMXC_STYLE_TEXT, TMXC_STYLE_JSON } tmxc_style;

/* The layers, the tiles in use, what is solid and why, and the counts for each merge and shape. */
bool tmxc_report_map(const tmxc_map *map, const tmxc_settings *settings, tmxc_style style,
                     tmxc_text *text, tmxc_error *error);

/* Every setting, its value and where that comes from: for `map`, or if that is NULL, for a map
 * without stored settings that lives at `origin`, which may be NULL too. */
bool tmxc_report_settings(const tmxc_map *map, const char *origin, const tmxc_settings *settings,
                          tmxc_style style, tmxc_text *text, tmxc_error *error);

/* The shapes that the setting "trace" finds in the art of a TSX or TSJ file's tiles, as JSON; their
 * outlines if it is "none". The caller's setting "tiles" chooses some. `foot` is the share of the
 * art's height that counts, from its bottom: 1 for all. */
bool tmxc_trace_tileset(tmxc_context *context, const char *path, double foot,
                        const tmxc_settings *settings, const tmxc_map_options *options,
                        tmxc_text *text, tmxc_error *error);

/* ---- The generated layer ---- */

/* What it takes to bring a map's generated layer up to date. The map must outlive it. */
typedef struct tmxc_plan {
    const tmxc_colliders *colliders;
    const char *layer_name;
    bool up_to_date;
    bool adds_layer;
    bool changes_settings;
    size_t kept, changed, added, removed; /* Generated objects. */
    const struct tmxc_plan *next; /* From tmxc_plan_update_all: that of another layer, or NULL. */
} tmxc_plan;

/* Without `force`, an object that a designer has named, or given a class or properties, becomes the
 * shape that takes most of its area. If there is none, or if the plan would remove a designer's
 * copy of an object or one that is referred to, it fails with TMXC_ERROR_WRITE. */
tmxc_plan *tmxc_plan_update(const tmxc_map *map, const tmxc_settings *settings, bool force,
                            tmxc_error *error);

/* Likewise, and unless the settings have "object-layer", `next` leads to a plan for each other
 * generated layer, by its own stored settings. Pass the first plan to apply, save or free them all.
 */
tmxc_plan *tmxc_plan_update_all(const tmxc_map *map, const tmxc_settings *settings, bool force,
                                tmxc_error *error);
void tmxc_plan_free(tmxc_plan *plan);

/* The plan of one layer as JSON, for an editor to apply. */
bool tmxc_plan_json(const tmxc_plan *plan, tmxc_text *text, tmxc_error *error);

/* The whole map with the plan applied. */
bool tmxc_plan_apply(const tmxc_plan *plan, tmxc_text *text, tmxc_error *error);

/* Applies the plan to the file that the map was loaded from, atomically. A file that is up to date
 * is not touched; one that is read-only, not UTF-8 or changed since it was read is left alone.
 * A map that did not come from the disk needs tmxc_plan_apply. */
bool tmxc_plan_save(const tmxc_plan *plan, tmxc_error *error);

/* For a merge driver. Merges the id counters and the generated layers of three versions of a map,
 * and gives each version with the result in place of its own, in the order of the arguments. A
 * merge by lines then has only the rest to do, and an update must follow it. */
bool tmxc_premerge(const tmxc_map *base, const tmxc_map *ours, const tmxc_map *theirs,
                   tmxc_text texts[3], tmxc_error *error);

/* ---- Packing ---- */

/* The order in which items are laid: the largest first. */
typedef enum tmxc_sort {
    TMXC_SORT_BEST, /* Whichever of the others gives the tightest sheet. */
    TMXC_SORT_NONE, /* As given. */
    TMXC_SORT_WIDTH,
    TMXC_SORT_HEIGHT,
    TMXC_SORT_AREA,
    TMXC_SORT_SIDE /* The longest side. */
} tmxc_sort;

typedef struct tmxc_extent {
    int32_t width, height;
} tmxc_extent;

typedef struct tmxc_pack_item {
    int32_t width, height; /* From 0 to 1,000,000. */
    int32_t x, y;          /* Results: the top-left corner, or -1 if it does not fit. */
    bool fits;
} tmxc_pack_item;

/* Zero is the default of every member but `size`, and NULL stands for all defaults. */
typedef struct tmxc_pack_options {
    size_t size;           /* sizeof(tmxc_pack_options) */
    int32_t width, height; /* Of the largest sheet. Default, and the most: 1,000,000,000. */
    int32_t padding;       /* Between items, not around them. */
    tmxc_sort sort;
    bool reversed;     /* The order is turned around. */
    bool fixed_sheet;  /* Lay the items on the largest sheet, and do not look for a tighter one. */
    bool power_of_two; /* The extent's sides are rounded up to one, within the largest sheet. */
} tmxc_pack_options;

/* Gives each item a place, without turning or reordering any, and the extent in use, unless `used`
 * is NULL. An item that does not fit is no error. */
bool tmxc_pack(tmxc_pack_item *items, size_t count, const tmxc_pack_options *options,
               tmxc_extent *used, tmxc_error *error);

/* ---- Previews ---- */

/* Zero is the default of every member but `size`, and NULL stands for all defaults. */
typedef struct tmxc_preview_options {
    size_t size;  /* sizeof(tmxc_preview_options) */
    bool png;     /* Default: SVG. */
    bool compare; /* Panes for the cells and five choices of shapes, instead of the chosen one. */
    bool no_art;
    double scale;      /* Pixels of the picture for one of the map. Default: what suits a screen. */
    const char *title; /* Default: the name of the map's file. */
    /* Names of tile layers, as for the setting "layer". Default: all that is visible. */
    const char *const *art_layers;
    size_t art_layer_count;
} tmxc_preview_options;

typedef struct tmxc_picture {
    const char *data; /* The file. A NUL follows its `size` bytes. */
    size_t size;
    int32_t width, height; /* Pixels, with the heading and the legend. */
    double scale;
    const char *summary; /* One line for people. */
} tmxc_picture;

/* Art that cannot be read is left out, with a warning. */
tmxc_picture *tmxc_preview(const tmxc_map *map, const tmxc_settings *settings,
                           const tmxc_preview_options *options, tmxc_error *error);
tmxc_picture *tmxc_preview_grid(const tmxc_grid *grid, const tmxc_settings *settings,
                                const tmxc_preview_options *options, tmxc_error *error);
void tmxc_picture_free(tmxc_picture *picture);

/* ---- Atlases ---- */

/* Zero is the default of every member but `size`, and NULL stands for all defaults. */
typedef struct tmxc_atlas_options {
    size_t size; /* sizeof(tmxc_atlas_options) */
    bool mask;   /* White silhouettes instead of art. */
    /* Names of tile layers, as for the setting "layer". Default: the visible ones. */
    const char *const *art_layers;
    size_t art_layer_count;
    /* Of the largest page, in pixels. Default: 4096, doubled for a large building up to 16384; and
     * for the height, the width. */
    int32_t page_width, page_height;
    int32_t padding; /* Pixels between frames, from 0 to 1024. */
    tmxc_sort sort;
    bool reversed, power_of_two;
    bool long_names; /* Frames are named "map/id", as with several maps, even if there is one. */
} tmxc_atlas_options;

/* The buildings of one map, cut out. They outlive the map and its context. */
typedef struct tmxc_frames tmxc_frames;

/* `name` stands for the map in the atlas. Art that cannot be read is an error, and so is a building
 * that is larger than a page. */
tmxc_frames *tmxc_cut_frames(const tmxc_map *map, const char *name, const tmxc_settings *settings,
                             const tmxc_atlas_options *options, tmxc_error *error);
const char *tmxc_frames_summary(const tmxc_frames *frames); /* That of their colliders. */
void tmxc_frames_free(tmxc_frames *frames);

typedef struct tmxc_file {
    const char *path;
    const char *data; /* A NUL follows its `size` bytes. */
    size_t size;
} tmxc_file;

typedef struct tmxc_atlas {
    const tmxc_file *files; /* For each page, its PNG file and then its JSON file. */
    size_t file_count;
    size_t frame_count;
    const char *summary; /* One line for people. */
} tmxc_atlas;

/* Packs frames that were cut with the same options. `path` is that of the first PNG file, from
 * which the others are named. Nothing is written. */
tmxc_atlas *tmxc_pack_atlas(tmxc_frames *const *frames, size_t count, const char *path,
                            const tmxc_atlas_options *options, tmxc_error *error);
void tmxc_atlas_free(tmxc_atlas *atlas);

#ifdef __cplusplus
}
#endif

#endif
