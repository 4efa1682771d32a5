#include "settings/config.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/os/file.h"
#include "base/text.h"
#include "settings/settings_json.h"
#include "update/generated.h"

static bool read_stored(tmxi_config *config, const tmxi_map *map, const tmxi_property *property,
                        tmxc_error *error) {
    tmxi_setting_id id = 0;
    if (!tmxi_setting_named(property->name + strlen(TMXI_STORED_PREFIX), &id, error)) {
        return error->status != TMXC_ERROR_MEMORY &&
               TMXI_FAIL_AT(error, TMXI_BAD_VALUE, &map->source, property->span.start,
                            "layer \"%.200s\" stores the unknown setting \"%.100s\"; upgrade "
                            "tmxcollider, or remove that property",
                            config->layer->name, property->name);
    }
    config->stored.values[id].items.count = 0;
    if ((config->flags && config->flags->unset[id]) ||
        tmxi_settings_read_stored(&config->stored, id, property->value, error)) {
        return true;
    }
    return error->status != TMXC_ERROR_MEMORY &&
           TMXI_FAIL_AT(error, TMXI_BAD_VALUE, &map->source, property->span.start,
                        "on layer \"%.200s\", %s%s", config->layer->name, TMXI_STORED_PREFIX,
                        error->message);
}

/* False when memory is out. */
static bool warn_of_hidden(const tmxi_config *config, const tmxi_map *map, tmxi_setting_id id) {
    tmxi_level level = TMXI_FROM_DEFAULT;
    const tmxi_value *stored = tmxi_config_find(config, id, TMXI_FROM_FLAG, &level);
    const tmxi_value *project = &config->project.values[id];
    if (level != TMXI_FROM_MAP || !project->is_set || tmxi_values_equal(stored, project) ||
        (id == TMXI_DETECT && tmxi_same(project->items.items[0], "auto"))) {
        return true; /* The stored rule is what "auto" came to, so it hides nothing. */
    }
    tmxi_buffer values = {0};
    tmxi_put_value(&values, id, stored);
    tmxi_put(&values, ", which hides ");
    tmxi_put_value(&values, id, project);
    const char *name = tmxi_setting_of(id)->name;
    char *text = tmxi_buffer_take(&values);
    if (!text) {
        return false;
    }
    tmxi_warn(&map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT),
              "the map stores %s = %s in %s; to follow that file, run update --unset %s", name,
              text, config->project_path, name);
    free(text);
    return true;
}

static bool load_stored(tmxi_config *config, const tmxi_map *map, tmxc_error *error) {
    tmxi_level level = TMXI_FROM_DEFAULT;
    const char *usual =
        tmxi_config_find(config, TMXI_OBJECT_LAYER_NAME, TMXI_FROM_PROJECT, &level)->items.items[0];
    const char *asked =
        tmxi_config_find(config, TMXI_OBJECT_LAYER_NAME, TMXI_FROM_FLAG, &level)->items.items[0];
    if (!tmxi_generated_find(map, level == TMXI_FROM_FLAG ? asked : NULL, usual, &config->layer,
                             error)) {
        return false;
    }
    if (!config->layer || (config->flags && config->flags->reset)) {
        return true;
    }
    for (const tmxi_property *property = config->layer->properties.first; property;
         property = property->next) {
        if (tmxi_starts_with(property->name, TMXI_STORED_PREFIX) &&
            !read_stored(config, map, property, error)) {
            return false;
        }
    }
    for (tmxi_setting_id id = 0; id < TMXI_SETTING_COUNT; id++) {
        if (!warn_of_hidden(config, map, id)) {
            return tmxi_no_memory(error);
        }
    }
    return true;
}

bool tmxi_config_load(tmxi_config *config, const tmxi_map *map, const char *origin,
                      const tmxi_settings *flags, tmxc_error *error) {
    config->flags = flags;
    for (tmxi_setting_id id = 0; id < TMXI_SETTING_COUNT; id++) {
        const char *value = tmxi_setting_of(id)->default_value;
        if (value && !tmxi_settings_put(&config->defaults, id, value, error)) {
            return false;
        }
    }
    tmxi_found_file found = {0};
    return (!origin || tmxi_vfs_find_above(NULL, origin, TMXI_PROJECT_FILE, &found, error)) &&
           ((config->project_path = found.path), true) &&
           (!config->project_path ||
            tmxi_settings_read_file(&config->project, config->project_path, error)) &&
           (!map || load_stored(config, map, error));
}

void tmxi_config_free(tmxi_config *config) {
    tmxi_settings_free(&config->stored);
    tmxi_settings_free(&config->project);
    tmxi_settings_free(&config->defaults);
    free(config->project_path);
    *config = (tmxi_config){0};
}

const tmxi_value *tmxi_config_find(const tmxi_config *config, tmxi_setting_id id, tmxi_level first,
                                   tmxi_level *level) {
    const tmxi_settings *levels[] = {config->flags, &config->stored, &config->project};
    for (*level = first; *level < TMXI_FROM_DEFAULT; ++*level) {
        if (levels[*level] && levels[*level]->values[id].is_set) {
            return &levels[*level]->values[id];
        }
    }
    return &config->defaults.values[id];
}

const tmxi_value *tmxi_config_value(const tmxi_config *config, tmxi_setting_id id) {
    tmxi_level level = TMXI_FROM_DEFAULT;
    return tmxi_config_find(config, id, TMXI_FROM_FLAG, &level);
}

const char *tmxi_config_text(const tmxi_config *config, tmxi_setting_id id) {
    const tmxi_value *value = tmxi_config_value(config, id);
    return value->items.count ? value->items.items[0] : "";
}

bool tmxi_config_is(const tmxi_config *config, tmxi_setting_id id, const char *text) {
    return tmxi_same(tmxi_config_text(config, id), text);
}

int tmxi_config_choice(const tmxi_config *config, tmxi_setting_id id) {
    return tmxi_choice_index(tmxi_setting_of(id), tmxi_config_text(config, id));
}

double tmxi_config_number(const tmxi_config *config, tmxi_setting_id id, double if_unset) {
    const char *text = tmxi_config_text(config, id);
    double number = 0;
    return tmxi_number_read(text, strlen(text), &number) ? number : if_unset;
}
