/* The settings in force for one map: the caller's, then those stored on the generated layer, then
 * the nearest tmxcollider.json, then the defaults. */
#ifndef TMXI_SETTINGS_CONFIG_H
#define TMXI_SETTINGS_CONFIG_H

#include "settings/settings.h"
#include "tiled/map.h"

#define TMXI_PROJECT_FILE "tmxcollider.json"

typedef enum { TMXI_FROM_FLAG, TMXI_FROM_MAP, TMXI_FROM_PROJECT, TMXI_FROM_DEFAULT } tmxi_level;

typedef struct {
    const tmxi_settings *flags; /* Or NULL. */
    tmxi_settings stored;       /* Without those that the flags unset. */
    tmxi_settings project, defaults;
    char *project_path;      /* Or NULL. */
    const tmxi_layer *layer; /* The generated layer, or NULL. */
} tmxi_config;

/* Fills a zeroed config, which needs tmxi_config_free in any case. `map`, `origin` and `flags` may
 * each be NULL. */
bool tmxi_config_load(tmxi_config *config, const tmxi_map *map, const char *origin,
                      const tmxi_settings *flags, tmxc_error *error);
void tmxi_config_free(tmxi_config *config);

/* The value at the first level, from `first` on, that sets it. That may be an unset default. */
const tmxi_value *tmxi_config_find(const tmxi_config *config, tmxi_setting_id id, tmxi_level first,
                                   tmxi_level *level);

const tmxi_value *tmxi_config_value(const tmxi_config *config, tmxi_setting_id id);
const char *tmxi_config_text(const tmxi_config *config, tmxi_setting_id id); /* "" if unset. */
bool tmxi_config_is(const tmxi_config *config, tmxi_setting_id id, const char *text);
int tmxi_config_choice(const tmxi_config *config, tmxi_setting_id id); /* Its place in the list. */
double tmxi_config_number(const tmxi_config *config, tmxi_setting_id id, double if_unset);

#endif
