/* The settings table, which feeds the flags, the help, tmxcollider.json, the properties stored in a
 * map and the editor; and one source's values for it. */
#pragma once

#include "settings/rules.h"

typedef enum {
    TMXI_LAYER,
    TMXI_TILE_PROPERTY,
    TMXI_TILE_CLASS,
    TMXI_TILES,
    TMXI_IGNORE_TILES,
    TMXI_OBJECTS,
    TMXI_OBJECT_CLASS,
    TMXI_SOLID,
    TMXI_IGNORE,
    TMXI_CLEAR,
    TMXI_BORDER,
    TMXI_DETECT,
    TMXI_ALLOW_EMPTY,
    TMXI_FULL_CELLS,
    TMXI_FILL_CLOSED_LINES,
    TMXI_SNAP,
    TMXI_TILE_SHAPE,
    TMXI_TRACE,
    TMXI_TRACE_ALPHA,
    TMXI_TRACE_TOLERANCE,
    TMXI_MATERIAL,
    TMXI_GROUP_BY,
    TMXI_JOIN,
    TMXI_SEPARATE,
    TMXI_MERGE,
    TMXI_CONNECTIVITY,
    TMXI_SHAPE,
    TMXI_PPM,
    TMXI_Y_UP,
    TMXI_OBJECT_DATA,
    TMXI_OBJECT_LAYER_NAME,
    TMXI_UPDATE_ON_SAVE,
    TMXI_IMPORTER,
    TMXI_READABLE_LAYER,
    TMXI_SETTING_COUNT
} tmxi_setting_id;

enum { TMXI_MAX_RULES = 1000 }; /* In one setting, for each is tried on every tile. */

/* The values of the setting detect, in its order, which is that in which the rules are tried. */
typedef enum {
    TMXI_BY_ANY_RULE,
    TMXI_BY_LAYERS,
    TMXI_BY_PROPERTY,
    TMXI_BY_SHAPES,
    TMXI_BY_NO_RULE,
    TMXI_BY_ALL_MARKS
} tmxi_detection;

typedef enum { TMXI_NO_TRACE, TMXI_TRACE_BOX, TMXI_TRACE_HULL, TMXI_TRACE_OUTLINE } tmxi_trace_mode;

typedef enum { TMXI_NO_IMPORTER, TMXI_YATI, TMXI_SUPER_TILED_2_UNITY } tmxi_importer;

enum { TMXI_AS_BOXES, TMXI_AS_CHAINS, TMXI_AS_POLYGONS }; /* The setting shape. */
enum { TMXI_BY_EDGES, TMXI_BY_CORNERS_TOO };              /* The setting connectivity. */

/* The settings in force, parsed. A choice is the place of its value in the table's list. */
typedef struct {
    tmxi_rules rules[TMXI_SETTING_COUNT]; /* Of each setting that is a list. */
    int detect, merge, connectivity, shape, importer, trace;
    int border; /* A bit for each tmxi_direction. */
    bool allow_empty, full_cells, fill_closed_lines, y_up, object_data, update_on_save,
        readable_layer;
    double trace_alpha, trace_tolerance;
    double snap, ppm; /* `ppm` is 0 for the tile width. */
    /* The list is of a project with outputs, so an item may be meant for another of its maps. */
    bool is_shared[TMXI_SETTING_COUNT];
    const char *object_layer;
    const char *project; /* The Tiled project that tmxcollider.json names, or NULL. */
} tmxi_options;

typedef struct {
    const char *name;
    tmxc_setting_type type;
    bool has_sides;            /* Of a text: it lists sides, and its member is their bits. */
    tmxi_rule_syntax syntax;   /* Of a list. */
    const char *argument;      /* For a choice, its values between bars. */
    const char *default_value; /* NULL if it depends on the map, */
    const char *default_words; /* and then these say how. */
    const char *help;
    double least, most; /* Of a number. */

    size_t member; /* Of all but a list: its offset in tmxi_options. */
} tmxi_setting;

const tmxi_setting *tmxi_setting_of(tmxi_setting_id id);

/* Fails with TMXI_BAD_SETTING, listing the names that exist. */
bool tmxi_setting_named(const char *name, tmxi_setting_id *id, tmxc_error *error);

/* Likewise, where other keys may stand too, which are then listed as well. A NULL ends them. */
bool tmxi_setting_among(const char *name, const char *const *keys, tmxi_setting_id *id,
                        tmxc_error *error);

/* Writes the value at one place of a choice's list. */
void tmxi_put_choice(tmxi_buffer *out, tmxi_setting_id id, int index);

/* Checked, and in one spelling, so that equal values are equal text. All but lists have one item.
 */
typedef struct {
    bool is_set;
    TMXI_ARRAY(const char *) items;
    tmxi_rules rules; /* Of a list: its items, parsed. */
    double number;    /* Of a number; 0 or 1 for a switch; the place of a choice; bits of sides. */
} tmxi_value;

/* Zero is no settings. */
typedef struct {
    tmxi_value values[TMXI_SETTING_COUNT];
    bool unset[TMXI_SETTING_COUNT]; /* Of the caller's only: stored settings to disregard. */
    bool reset;
    const char *builder; /* Of an output's only: the project file that is built. */
    tmxi_arena arena;
} tmxi_settings;

/* Sets a value, or adds to a list. A bad value is a TMXI_BAD_SETTING error. */
bool tmxi_settings_put(tmxi_settings *settings, tmxi_setting_id id, const char *text,
                       tmxc_error *error);
void tmxi_settings_clear(tmxi_settings *settings, tmxi_setting_id id);
void tmxi_settings_free(tmxi_settings *settings);

bool tmxi_values_equal(const tmxi_value *one, const tmxi_value *other);

/* Writes a value as it is stored in a map: a list as JSON, anything else as it is. */
void tmxi_put_value(tmxi_buffer *buffer, tmxi_setting_id id, const tmxi_value *value);
