/* The settings stage: which source sets each setting, and the options that result. */
#pragma once

#include "settings/project_file.h"
#include "tiled/map.h"

/* Begins the name of a property that holds a setting: on the map, or on its generated layer. */
#define TMXI_STORED_PREFIX "tmxcollider."

/* In the order of precedence, but that a file's settings win over the overrides of its base. */
typedef enum {
    TMXI_FROM_FLAG,
    TMXI_FROM_MAP, /* Stored on its generated layer. */
    TMXI_FROM_PROPERTY,
    TMXI_FROM_OVERRIDE,
    TMXI_FROM_PROJECT,
    TMXI_FROM_DEFAULT
} tmxi_precedence;

/* What a setting is without flags and stored settings. */
typedef struct {
    const tmxi_value *value;
    tmxi_precedence level;
    const char *file; /* The project file that sets it, or NULL. */
    size_t line;      /* Of the override, or 0. */
} tmxi_inherited;

/* It points into itself, so it must not move. */
typedef struct {
    const tmxi_settings *flags;    /* Or NULL. */
    const tmxi_settings *stored;   /* In the map, without those that the flags unset; or NULL. */
    const tmxi_map *map;           /* For its own properties; or NULL. */
    const tmxi_reporter *reporter; /* Gets hints, and hears of the files that are read; or NULL. */
    tmxi_inherited inherited[TMXI_SETTING_COUNT];
    tmxi_settings properties, defaults;
    tmxi_project_file *file; /* Or NULL. */
    char *tiled_project;     /* The one that the project file names, or NULL. */
} tmxi_config;

/* Reads the defaults, the map's properties, and the nearest project file above `origin` unless that
 * is NULL. The config is zeroed but for its first four members, and needs tmxi_config_free in any
 * case. */
bool tmxi_config_load(tmxi_config *config, const tmxi_vfs *vfs, const char *origin,
                      tmxc_error *error);
void tmxi_config_free(tmxi_config *config);

/* The value that is in force, or else a default that is not set. `level` may be NULL. */
const tmxi_value *tmxi_config_find(const tmxi_config *config, tmxi_setting_id id,
                                   tmxi_precedence *level);

/* They point into the config and its sources. */
tmxi_options tmxi_options_of(const tmxi_config *config);
