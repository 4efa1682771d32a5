/* The settings stage: which source sets each setting, and the options that result. */
#pragma once

#include "settings/settings.h"

#define TMXI_PROJECT_FILE "tmxcollider.json"

/* In the order of precedence. */
typedef enum {
    TMXI_FROM_FLAG,
    TMXI_FROM_MAP,
    TMXI_FROM_PROJECT,
    TMXI_FROM_DEFAULT
} tmxi_precedence;

typedef struct {
    const tmxi_settings *flags;  /* Or NULL. */
    const tmxi_settings *stored; /* In the map, without those that the flags unset; or NULL. */
    tmxi_settings project, defaults;
    char *project_path;  /* Or NULL. */
    char *tiled_project; /* The one that the project file names, or NULL. */
} tmxi_config;

/* Reads the defaults, and the nearest project file above `origin` unless that is NULL. The config
 * is zeroed but for its first two members, and needs tmxi_config_free in any case. */
bool tmxi_config_load(tmxi_config *config, const tmxi_vfs *vfs, const char *origin,
                      tmxc_error *error);
void tmxi_config_free(tmxi_config *config);

/* The value at the first level, from `first` on, that sets it, or else a default that is not set.
 * `level` receives that level, and may be NULL. */
const tmxi_value *tmxi_config_find(const tmxi_config *config, tmxi_setting_id id,
                                   tmxi_precedence first, tmxi_precedence *level);

/* They point into the config and its sources. */
tmxi_options tmxi_options_of(const tmxi_config *config);
