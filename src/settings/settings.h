/* The settings table, which feeds the flags, the help, tmxcollider.json, the properties stored in a
 * map and the editor; and one source's values for it. */
#ifndef TMXI_SETTINGS_SETTINGS_H
#define TMXI_SETTINGS_SETTINGS_H

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/error.h"

typedef enum {
    TMXI_LAYER,
    TMXI_TILE_PROPERTY,
    TMXI_TILE_CLASS,
    TMXI_TILES,
    TMXI_IGNORE_TILES,
    TMXI_OBJECTS,
    TMXI_OBJECT_CLASS,
    TMXI_DETECT,
    TMXI_ALLOW_EMPTY,
    TMXI_FULL_CELLS,
    TMXI_SNAP,
    TMXI_TILE_SHAPE,
    TMXI_MATERIAL,
    TMXI_GROUP_BY,
    TMXI_MERGE,
    TMXI_CONNECTIVITY,
    TMXI_SHAPE,
    TMXI_PPM,
    TMXI_Y_UP,
    TMXI_OBJECT_LAYER_NAME,
    TMXI_UPDATE_ON_SAVE,
    TMXI_SETTING_COUNT
} tmxi_setting_id;

/* The values are those of tmxc_setting_type. */
typedef enum {
    TMXI_SETTING_SWITCH,
    TMXI_SETTING_CHOICE,
    TMXI_SETTING_NUMBER,
    TMXI_SETTING_TEXT,
    TMXI_SETTING_LIST
} tmxi_setting_type;

typedef struct {
    const char *name;
    tmxi_setting_type type;
    const char *argument;      /* For a choice, its values between bars. */
    const char *default_value; /* NULL if it depends on the map, */
    const char *default_words; /* and then these say how. */
    const char *help;
    double least, most; /* Of a number. */
} tmxi_setting;

const tmxi_setting *tmxi_setting_of(tmxi_setting_id id);

/* Fails with TMXC_ERROR_USAGE, listing the names that exist. */
bool tmxi_setting_named(const char *name, tmxi_setting_id *id, tmxc_error *error);

/* The place of `text` among a choice's values, or -1. */
int tmxi_choice_index(const tmxi_setting *setting, const char *text);

/* Checked, and in one spelling, so that equal values are equal text. Only a list has not 1 item. */
typedef struct {
    bool is_set;
    TMXI_ARRAY(const char *) items;
} tmxi_value;

/* Zero is no settings. */
typedef struct {
    tmxi_value values[TMXI_SETTING_COUNT];
    bool unset[TMXI_SETTING_COUNT]; /* Of the caller's only: stored settings to disregard. */
    bool reset;
    tmxi_arena arena;
} tmxi_settings;

/* Sets a value, or adds to a list. A bad value is a TMXC_ERROR_USAGE error that names no file. */
bool tmxi_settings_put(tmxi_settings *settings, tmxi_setting_id id, const char *text,
                       tmxc_error *error);
void tmxi_settings_free(tmxi_settings *settings);

bool tmxi_values_equal(const tmxi_value *one, const tmxi_value *other);

/* Writes a value as it is stored in a map: a list as JSON, anything else as it is. */
void tmxi_put_value(tmxi_buffer *buffer, tmxi_setting_id id, const tmxi_value *value);

#endif
