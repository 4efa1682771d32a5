/* The calls that tell what a project file builds. */
#include "api/api.h"

#include <stdlib.h>

#include "base/path.h"
#include "settings/project_file.h"

typedef struct {
    tmxc_project_file public_data; /* First, so that a pointer to it is a pointer to the whole. */
    tmxi_project_file *file;
    tmxi_paths overridden;
    tmxc_output outputs[TMXI_MAX_OUTPUTS];
    tmxc_settings
        *settings[TMXI_MAX_OUTPUTS]; /* NULL for an output that shares an earlier one's. */
} owned_file;

static const tmxi_value *value_for(const tmxi_output *output, const tmxc_settings *flags,
                                   tmxi_setting_id id) {
    bool is_given = flags && flags->values.values[id].is_set;
    return is_given ? &flags->values.values[id] : &output->settings.values[id];
}

static bool copy_settings(tmxi_settings *settings, const tmxi_output *output,
                          const tmxc_settings *flags, tmxc_error *error) {
    bool ok = true;
    settings->reset = flags && flags->values.reset;
    for (tmxi_setting_id id = 0; ok && id < TMXI_SETTING_COUNT; id++) {
        const tmxi_value *value = value_for(output, flags, id);
        settings->unset[id] = flags && flags->values.unset[id];
        settings->values[id].is_set = value->is_set;
        for (size_t i = 0; ok && i < value->items.count; i++) {
            ok = tmxi_settings_put(settings, id, value->items.items[i], error);
        }
    }
    return ok;
}

static bool has_settings(const tmxi_output *output, const tmxc_settings *flags,
                         const tmxc_settings *settings) {
    bool same = settings != NULL;
    for (tmxi_setting_id id = 0; same && id < TMXI_SETTING_COUNT; id++) {
        same = tmxi_values_equal(value_for(output, flags, id), &settings->values.values[id]);
    }
    return same;
}

static bool add_output(owned_file *owned, const tmxi_project_file *holder,
                       const tmxi_output *output, const tmxc_settings *flags, tmxc_error *error) {
    size_t index = owned->public_data.output_count++;
    tmxc_output *added = &owned->outputs[index];
    *added = (tmxc_output){.to = {output->to.text, holder->path, output->line},
                           .format = output->format,
                           .stitch = output->stitches};
    for (size_t i = 0; !output->updates && i < index; i++) {
        added->settings =
            has_settings(output, flags, owned->settings[i]) ? owned->settings[i] : added->settings;
    }
    if (output->updates || added->settings) {
        return true;
    }
    tmxc_settings *settings = tmxi_new(sizeof *settings, error);
    added->settings = owned->settings[index] = settings;
    if (settings) {
        settings->values.builder = owned->file->path;
    }
    return settings && copy_settings(&settings->values, output, flags, error);
}

static bool add_overridden(owned_file *owned, const tmxi_project_file *file) {
    bool ok = true;
    for (size_t i = 0; i < file->overrides.count; i++) {
        const tmxi_paths *globs = &file->overrides.items[i].maps;
        for (size_t j = 0; ok && j < globs->count; j++) {
            ok = TMXI_PUSH(owned->overridden, globs->items[j]);
        }
    }
    return ok;
}

/* Each key comes from the first file of the chain that has it. */
static bool gather(owned_file *owned, const tmxc_settings *flags, tmxc_error *error) {
    tmxc_project_file *result = &owned->public_data;
    bool ok = add_overridden(owned, owned->file) || tmxi_no_memory(error);
    *result = (tmxc_project_file){.path = owned->file->path,
                                  .overridden = owned->overridden.items,
                                  .overridden_count = owned->overridden.count};
    for (const tmxi_project_file *file = owned->file; ok && file; file = file->base) {
        if (!result->maps) {
            result->maps = file->maps.items;
            result->map_count = file->maps.count;
        }
        if (!result->excludes) {
            result->excludes = file->exclude.items;
            result->exclude_count = file->exclude.count;
        }
        for (size_t i = 0; ok && !result->outputs && i < file->outputs.count; i++) {
            ok = add_output(owned, file, &file->outputs.items[i], flags, error);
        }
        result->outputs = file->outputs.items ? owned->outputs : result->outputs;
    }
    return ok;
}

static bool find_nearest(const tmxi_vfs *vfs, const char *folder, tmxi_found_file *found,
                         tmxc_error *error) {
    char *inside = tmxi_path_join(folder, TMXI_PROJECT_FILE);
    bool ok = inside ? tmxi_vfs_find_above(vfs, inside, TMXI_PROJECT_FILE, found, error)
                     : tmxi_no_memory(error);
    free(inside);
    const tmxi_subject *about =
        TMXI_ABOUT(TMXI_FILE_MISSING, .file = folder, .advice = "; make one with tmxcollider init");
    return ok &&
           (found->path || TMXI_FAIL_ABOUT(error, about, "no %s is in this folder or above it",
                                           TMXI_PROJECT_FILE));
}

tmxc_project_file *tmxc_project_file_load(tmxc_context *context, const char *folder,
                                          const tmxc_settings *settings,
                                          const tmxc_map_options *options, tmxc_error *error) {
    const tmxi_vfs *vfs = context ? context->files.vfs : NULL;
    tmxc_error cause;
    tmxi_reporter reporter = {0};
    tmxi_found_file found = {0};
    owned_file *owned = tmxi_new(sizeof *owned, &cause);
    bool ok = owned &&
              tmxi_copy_sized(&reporter.callbacks, sizeof reporter.callbacks, options, &cause) &&
              find_nearest(vfs, folder, &found, &cause) &&
              tmxi_project_file_read(&owned->file, vfs, found.path, &reporter, &cause) &&
              gather(owned, settings, &cause);
    free(found.path);
    if (!tmxi_answer(ok, &cause, error)) {
        tmxc_project_file_free((tmxc_project_file *)owned);
        return NULL;
    }
    return (tmxc_project_file *)owned;
}

void tmxc_project_file_free(tmxc_project_file *project) {
    owned_file *owned = (owned_file *)project;
    if (owned) {
        for (size_t i = 0; i < project->output_count; i++) {
            tmxc_settings_free(owned->settings[i]);
        }
        free(owned->overridden.items);
        tmxi_project_file_free(owned->file);
        free(owned);
    }
}
