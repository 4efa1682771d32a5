#include "cli/project.h"

#include <stdlib.h>

#include "base/glob.h"
#include "base/path.h"
#include "base/vfs.h"
#include "cli/files.h"
#include "cli/targets.h"
#include "cli/validate.h"

static void on_read(void *user, const char *path) {
    cli_batch *batch = user;
    cli_add_path(&batch->log, &batch->project_files, path, true);
    cli_add_path(&batch->log, &batch->searched, path, true);
}

/* Patterns are tried here, since no map may come to use one. */
static bool check_outputs(cli_batch *batch) {
    const tmxc_project_file *project = batch->project;
    const cli_map any = {.path = "map", .relative = "map"};
    cli_log *log = &batch->log;
    bool ok = project->output_count || cli_say(log, CLI_NO_OUTPUTS, project->path,
                                               "it has no outputs; add some, such as "
                                               "\"outputs\": [{\"to\": \"build/{path}.json\"}]");
    for (size_t i = 0; ok && i < project->output_count; i++) {
        const tmxc_output *output = &project->outputs[i];
        ok = (!output->format || cli_check_format(output->format, &output->to, log)) &&
             (!output->to.text || cli_expand(batch, &output->to, &any));
    }
    return ok;
}

bool cli_load_project(cli_batch *batch) {
    const cli_arguments *arguments = batch->arguments;
    tmxc_map_options options = {.size = sizeof options, .warn_user = batch, .read = on_read};
    tmxc_error error;
    cli_add_path(&batch->log, &batch->searched, arguments->root, true);
    if (!cli_check_folder(&batch->log, arguments->root)) {
        return false;
    }
    batch->project =
        tmxc_project_file_load(NULL, arguments->root, arguments->settings, &options, &error);
    return batch->project ? check_outputs(batch) : cli_fail(&batch->log, &error);
}

/* The last part is there to be taken off again: only before a slash is ".." cancelled. */
static char *clean_path(const char *file, const char *written) {
    char *joined = tmxi_path_beside(file, written);
    char *path = joined ? tmxi_path_join(joined, "_") : NULL;
    free(joined);
    if (path) {
        tmxi_path_clean(path);
    }
    return path;
}

const char *cli_project_path(cli_batch *batch, const char *file, const char *written) {
    char *absolute = clean_path(file, written);
    char *here = tmxi_vfs_absolute(NULL, "_");
    bool stays_absolute = tmxi_path_is_absolute(batch->arguments->root);
    char *relative = absolute && here ? tmxi_path_from(here, absolute) : NULL;
    char *path = relative ? tmxi_path_folder(stays_absolute ? absolute : relative) : NULL;
    const char *kept = path ? tmxi_arena_text(&batch->arena, path) : NULL;
    free(path);
    free(relative);
    free(here);
    free(absolute);
    cli_check_memory(&batch->log, kept);
    return kept;
}

static bool any_matches(const tmxc_path *globs, size_t count, const char *absolute) {
    bool found = false;
    for (size_t i = 0; !found && i < count; i++) {
        found = tmxi_glob_matches_from(globs[i].file, globs[i].text, absolute);
    }
    return found;
}

bool cli_project_matches(cli_log *log, const tmxc_path *globs, size_t count, const char *path) {
    char *absolute = count ? tmxi_vfs_absolute(NULL, path) : NULL;
    bool found = count && cli_check_memory(log, absolute) && any_matches(globs, count, absolute);
    free(absolute);
    return found;
}

static void note_matches(cli_batch *batch, const char *path, bool *is_used) {
    const tmxc_project_file *project = batch->project;
    char *absolute = tmxi_vfs_absolute(NULL, path);
    for (size_t i = 0; cli_check_memory(&batch->log, absolute) && i < project->overridden_count;
         i++) {
        is_used[i] = is_used[i] || any_matches(&project->overridden[i], 1, absolute);
    }
    free(absolute);
}

bool cli_check_overrides(cli_batch *batch) {
    const tmxc_project_file *project = batch->project;
    cli_log *log = &batch->log;
    if (!project->overridden_count || !batch->maps.count) {
        return true;
    }
    bool *is_used = tmxi_allocate(project->overridden_count, sizeof *is_used);
    if (!cli_check_memory(log, is_used)) {
        return false;
    }
    for (size_t i = 0; i < batch->maps.count; i++) {
        const cli_map *map = &batch->maps.items[i];
        note_matches(batch, map->path, is_used);
        for (size_t j = 0; j < map->part_count; j++) {
            char *part = tmxi_path_beside(map->path, map->parts[j].file);
            if (cli_check_memory(log, part)) {
                note_matches(batch, part, is_used);
            }
            free(part);
        }
    }
    for (size_t i = 0; i < project->overridden_count; i++) {
        if (!is_used[i]) {
            cli_say_at(log, CLI_OVERRIDE_UNUSED, &project->overridden[i],
                       "\"%.500s\" matches no map that is built; mend it, from this file's folder",
                       project->overridden[i].text);
        }
    }
    free(is_used);
    return cli_passes_strict(log, batch->arguments->strict, project->path);
}

const tmxc_output *cli_first_output(const tmxc_project_file *project, bool stitches) {
    for (size_t i = 0; i < project->output_count; i++) {
        if (project->outputs[i].stitch == stitches) {
            return &project->outputs[i];
        }
    }
    return NULL;
}
