#include "settings/config.h"

#include <stdlib.h>

#include "base/glob.h"
#include "base/path.h"
#include "settings/settings_json.h"

/* Gives `source` to each of these settings that is set, and has no source yet. */
static void inherit(tmxi_inherited *inherited, const tmxi_settings *settings,
                    tmxi_inherited source) {
    for (tmxi_setting_id id = 0; id < TMXI_SETTING_COUNT; id++) {
        source.value = &settings->values[id];
        if (!inherited[id].value && (source.value->is_set || source.level == TMXI_FROM_DEFAULT)) {
            inherited[id] = source;
        }
    }
}

static bool is_overridden(const tmxi_override *override, const char *place) {
    const tmxc_path *globs = override->maps.items;
    for (size_t i = 0; i < override->maps.count; i++) {
        if (tmxi_glob_matches_from(globs[i].file, globs[i].text, place)) {
            return true;
        }
    }
    return false;
}

/* What a chain of files gives the map at `place`. */
static void inherit_from_files(tmxi_inherited *inherited, const tmxi_project_file *file,
                               const char *place) {
    for (; file; file = file->base) {
        for (size_t i = file->overrides.count; i--;) {
            const tmxi_override *override = &file->overrides.items[i];
            if (is_overridden(override, place)) {
                inherit(inherited, &override->settings,
                        (tmxi_inherited){.level = TMXI_FROM_OVERRIDE,
                                         .file = file->path,
                                         .line = override->line});
            }
        }
        inherit(inherited, &file->settings,
                (tmxi_inherited){.level = TMXI_FROM_PROJECT, .file = file->path});
    }
}

/* NULL if no file of the chain names one. */
static const tmxc_path *tiled_project_of(const tmxi_project_file *file) {
    while (file && !file->project.text) {
        file = file->base;
    }
    return file ? &file->project : NULL;
}

/* ---- The hint for a file that hides another ---- */

static void put_hidden(tmxi_buffer *names, const tmxi_config *config,
                       const tmxi_project_file *parent, const char *place) {
    tmxi_inherited above[TMXI_SETTING_COUNT] = {0};
    inherit_from_files(above, parent, place);
    for (tmxi_setting_id id = 0; id < TMXI_SETTING_COUNT; id++) {
        if (above[id].value && !config->inherited[id].value &&
            !tmxi_values_equal(above[id].value, &config->defaults.values[id])) {
            tmxi_put_format(names, "%s%s", names->size ? ", " : "", tmxi_setting_of(id)->name);
        }
    }
    if (tiled_project_of(parent) && !config->tiled_project) {
        tmxi_put(names, names->size ? ", project" : "project");
    }
}

/* False when memory is out. */
static bool hint_at_parent(const tmxi_config *config, const tmxi_project_file *parent,
                           const char *place) {
    tmxi_buffer names = {0};
    put_hidden(&names, config, parent, place);
    char *path = tmxi_path_from(config->file->path, parent->path);
    const char *text = tmxi_buffer_text(&names);
    bool ok = path && !names.failed;
    if (ok && *text) {
        tmxi_reporter reporter = {config->file->path, config->reporter->callbacks};
        tmxi_hint(&reporter, TMXI_ABOUT(TMXI_PARENT_HIDDEN),
                  "it hides what %s sets: %s; to keep that, add \"extends\": \"%s\", or else "
                  "\"extends\": false",
                  path, text, path);
    }
    free(path);
    tmxi_buffer_free(&names);
    return ok;
}

/* A parent that cannot be read gives no hint. False when memory is out. */
static bool look_for_parent(const tmxi_config *config, const tmxi_vfs *vfs, const char *place) {
    const tmxi_project_file *file = config->file;
    if (!config->reporter || file->base || file->stands_alone) {
        return true;
    }
    char *folder = tmxi_path_folder(file->path);
    tmxi_found_file found = {0};
    tmxi_project_file *parent = NULL;
    tmxc_error error = {.status = folder ? TMXC_OK : TMXC_ERROR_MEMORY};
    bool is_read = folder && tmxi_vfs_find_above(vfs, folder, TMXI_PROJECT_FILE, &found, &error) &&
                   found.path && tmxi_project_file_read(&parent, vfs, found.path, NULL, &error);
    bool ok = is_read ? hint_at_parent(config, parent, place) : error.status != TMXC_ERROR_MEMORY;
    tmxi_project_file_free(parent);
    free(found.path);
    free(folder);
    return ok;
}

/* ---- Loading ---- */

static bool read_property(tmxi_config *config, const tmxi_property *property, tmxc_error *error) {
    tmxi_setting_id id = 0;
    bool is_known = tmxi_setting_named(property->name + strlen(TMXI_STORED_PREFIX), &id, error);
    if (is_known && property->is_compound) {
        tmxi_error_set(error, TMXI_ABOUT(TMXI_BAD_SETTING),
                       "it is a class or a list; make it text, such as [\"A\", \"B\"] for a list");
    } else if (is_known) {
        tmxi_settings_clear(&config->properties, id);
        if (tmxi_settings_read_stored(&config->properties, id, property->value, error)) {
            return true;
        }
    }
    return error->status != TMXC_ERROR_MEMORY &&
           TMXI_FAIL_AT(error, TMXI_BAD_STORED_SETTING, &config->map->source, property->span.start,
                        "in the map's property \"%.100s\", %s", property->name, error->message);
}

static bool read_properties(tmxi_config *config, tmxc_error *error) {
    const tmxi_property *property = config->map ? config->map->properties.first : NULL;
    bool ok = true;
    for (; ok && property; property = property->next) {
        ok = !tmxi_starts_with(property->name, TMXI_STORED_PREFIX) ||
             read_property(config, property, error);
    }
    inherit(config->inherited, &config->properties, (tmxi_inherited){.level = TMXI_FROM_PROPERTY});
    return ok;
}

/* A map outside the folder of the file that builds it takes that file, unless it has one of its
 * own. It is then known by the path that leads to it, with no link resolved. */
static bool read_files(tmxi_config *config, const tmxi_vfs *vfs, const char *origin,
                       tmxc_error *error) {
    const char *builder = config->flags ? config->flags->builder : NULL;
    tmxi_found_file found = {0};
    bool ok = tmxi_vfs_find_above(vfs, origin, TMXI_PROJECT_FILE, &found, error);
    bool is_outside = builder && (!found.path || (tmxi_path_is_near(builder, found.path) &&
                                                  !tmxi_same(builder, found.path)));
    if (!ok || !(is_outside || found.path)) {
        return ok;
    }
    char *place = is_outside ? tmxi_vfs_absolute(vfs, origin) : tmxi_vfs_place(vfs, origin);
    ok = (place || tmxi_no_memory(error)) &&
         tmxi_project_file_read(&config->file, vfs, is_outside ? builder : found.path,
                                config->reporter, error);
    if (ok) {
        inherit_from_files(config->inherited, config->file, place);
        const tmxc_path *project = tiled_project_of(config->file);
        config->tiled_project = project ? tmxi_path_beside(project->file, project->text) : NULL;
        ok = ((!project || config->tiled_project) && look_for_parent(config, vfs, place)) ||
             tmxi_no_memory(error);
    }
    free(place);
    free(found.path);
    return ok;
}

bool tmxi_config_load(tmxi_config *config, const tmxi_vfs *vfs, const char *origin,
                      tmxc_error *error) {
    bool ok = true;
    for (tmxi_setting_id id = 0; ok && id < TMXI_SETTING_COUNT; id++) {
        const char *value = tmxi_setting_of(id)->default_value;
        ok = !value || tmxi_settings_put(&config->defaults, id, value, error);
    }
    ok =
        ok && read_properties(config, error) && (!origin || read_files(config, vfs, origin, error));
    inherit(config->inherited, &config->defaults, (tmxi_inherited){.level = TMXI_FROM_DEFAULT});
    return ok;
}

void tmxi_config_free(tmxi_config *config) {
    tmxi_settings_free(&config->properties);
    tmxi_settings_free(&config->defaults);
    tmxi_project_file_free(config->file);
    free(config->tiled_project);
    *config = (tmxi_config){0};
}

const tmxi_value *tmxi_config_find(const tmxi_config *config, tmxi_setting_id id,
                                   tmxi_precedence *level) {
    tmxi_inherited found = config->inherited[id];
    if (config->flags && config->flags->values[id].is_set) {
        found = (tmxi_inherited){.value = &config->flags->values[id], .level = TMXI_FROM_FLAG};
    } else if (config->stored && config->stored->values[id].is_set) {
        found = (tmxi_inherited){.value = &config->stored->values[id], .level = TMXI_FROM_MAP};
    }
    if (level) {
        *level = found.level;
    }
    return found.value;
}

tmxi_options tmxi_options_of(const tmxi_config *config) {
    tmxi_options options = {.project = config->tiled_project};
    bool has_outputs = false;
    for (const tmxi_project_file *file = config->file; file; file = file->base) {
        has_outputs |= file->outputs.count > 0;
    }
    for (tmxi_setting_id id = 0; id < TMXI_SETTING_COUNT; id++) {
        tmxi_precedence level;
        const tmxi_value *value = tmxi_config_find(config, id, &level);
        options.is_shared[id] = has_outputs && level >= TMXI_FROM_OVERRIDE;
        void *member = (char *)&options + tmxi_setting_of(id)->member;
        switch (tmxi_setting_of(id)->has_sides ? TMXC_SETTING_CHOICE : tmxi_setting_of(id)->type) {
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
