#include "settings/config.h"

#include <stdlib.h>

#include "base/path.h"
#include "settings/settings_json.h"

bool tmxi_config_load(tmxi_config *config, const tmxi_vfs *vfs, const char *origin,
                      tmxc_error *error) {
    for (tmxi_setting_id id = 0; id < TMXI_SETTING_COUNT; id++) {
        const char *value = tmxi_setting_of(id)->default_value;
        if (value && !tmxi_settings_put(&config->defaults, id, value, error)) {
            return false;
        }
    }
    tmxi_found_file found = {0};
    bool ok = !origin || tmxi_vfs_find_above(vfs, origin, TMXI_PROJECT_FILE, &found, error);
    config->project_path = found.path;
    ok = ok && (!found.path || tmxi_settings_read_file(&config->project, vfs, found.path, error));
    if (ok && config->project.project) {
        config->tiled_project = tmxi_path_beside(found.path, config->project.project);
        return config->tiled_project || tmxi_no_memory(error);
    }
    return ok;
}

void tmxi_config_free(tmxi_config *config) {
    tmxi_settings_free(&config->project);
    tmxi_settings_free(&config->defaults);
    free(config->project_path);
    free(config->tiled_project);
    *config = (tmxi_config){0};
}

const tmxi_value *tmxi_config_find(const tmxi_config *config, tmxi_setting_id id,
                                   tmxi_precedence first, tmxi_precedence *level) {
    const tmxi_settings *levels[] = {config->flags, config->stored, &config->project,
                                     &config->defaults};
    while (first < TMXI_FROM_DEFAULT && !(levels[first] && levels[first]->values[id].is_set)) {
        first++;
    }
    if (level) {
        *level = first;
    }
    return &levels[first]->values[id];
}

tmxi_options tmxi_options_of(const tmxi_config *config) {
    tmxi_options options = {.project = config->tiled_project};
    for (tmxi_setting_id id = 0; id < TMXI_SETTING_COUNT; id++) {
        const tmxi_value *value = tmxi_config_find(config, id, TMXI_FROM_FLAG, NULL);
        void *member = (char *)&options + tmxi_setting_of(id)->member;
        switch (tmxi_setting_of(id)->type) {
        case TMXC_SETTING_SWITCH:
            *(bool *)member = value->number > 0;
            break;
        case TMXC_SETTING_CHOICE:
            *(int *)member = (int)value->number;
            break;
        case TMXC_SETTING_NUMBER:
            *(double *)member = value->number;
            break;
        case TMXC_SETTING_TEXT:
            *(const char **)member = value->is_set ? value->items.items[0] : NULL;
            break;
        case TMXC_SETTING_LIST:
            options.rules[id] = value->rules;
        }
    }
    return options;
}
