#include "cli/project_targets.h"

#include <stdlib.h>

#include "base/glob.h"
#include "base/path.h"
#include "base/vfs.h"
#include "cli/files.h"
#include "cli/project.h"
#include "cli/targets.h"

typedef struct {
    const char *path, *real_path;
    const cli_map *map;
    const tmxc_output *output;
} target;

typedef TMXI_ARRAY(target) target_list;

static const char *real_path_of(cli_batch *batch, const char *path) {
    char *real = path ? tmxi_file_real_path(path) : NULL;
    const char *kept = real ? tmxi_arena_text(&batch->arena, real) : NULL;
    free(real);
    cli_check_memory(&batch->log, kept);
    return kept;
}

/* In a project file, {dir} starts at that file's folder as the pattern does. NULL on failure. */
static const char *expand(cli_batch *batch, const tmxc_path *to, cli_map map) {
    char *absolute = tmxi_vfs_absolute(NULL, map.path);
    char *from_file = absolute ? tmxi_path_from(to->file, absolute) : NULL;
    map.path = from_file;
    const char *written =
        cli_check_memory(&batch->log, from_file) ? cli_expand(batch, to, &map) : NULL;
    free(from_file);
    free(absolute);
    if (written && !*tmxi_path_name(written)) {
        cli_say_at(&batch->log, CLI_BAD_TO, to, "\"%.500s\" names a folder", to->text);
        return NULL;
    }
    return written ? cli_project_path(batch, to->file, written) : NULL;
}

static bool check_inside(cli_batch *batch, const target *file) {
    const tmxc_path *to = &file->output->to;
    const char *project = batch->project->path;
    if (tmxi_path_is_near(file->real_path, project)) {
        return true;
    }
    const char *remedy = !tmxi_path_is_near(to->file, project)
                             ? "give that file outputs of its own, or build this one's folder"
                         : to->text ? "choose a \"to\" inside it"
                                    : "exclude that map, or run update on it";
    return cli_say_at(&batch->log, CLI_TARGET_CLASH, to,
                      "the output %s is %s, outside the folder of %s; %s", file->path,
                      file->real_path, project, remedy);
}

static bool check_file(cli_batch *batch, const target *file) {
    cli_log *log = &batch->log;
    tmxi_file_kind kind = tmxi_file_kind_of(file->real_path);
    const char *trouble = NULL;
    if (kind == TMXI_FOLDER || kind == TMXI_DEVICE) {
        trouble = "is a folder, a pipe or a device";
    } else if (tmxi_glob_matches_from(batch->project->path, ".[gG][iI][tT]", file->real_path)) {
        trouble = "lies among git's own files";
    }
    for (size_t i = 0; kind == TMXI_FILE && i < batch->project_files.entries.count; i++) {
        if (cli_is_same_file(log, file->real_path, batch->project_files.entries.items[i].key)) {
            trouble = "is a project file";
        }
    }
    return trouble ? cli_say_at(log, CLI_BAD_TO, &file->output->to, "the output %s %s", file->path,
                                trouble)
                   : cli_check_target(log, file->real_path, CLI_BAD_TO, false);
}

static bool add_targets(cli_batch *batch, cli_map *map, target_list *targets) {
    const tmxc_project_file *project = batch->project;
    map->targets = tmxi_arena_allocate(&batch->arena, project->output_count * sizeof(char *));
    bool ok = cli_check_memory(&batch->log, map->targets);
    for (size_t i = 0; ok && i < project->output_count; i++) {
        const tmxc_output *output = &project->outputs[i];
        if (output->stitch != (map->part_count > 0)) {
            continue;
        }
        target file = {.map = map, .output = output};
        file.path = output->to.text ? expand(batch, &output->to, *map) : map->path;
        ok = file.path && (file.real_path = real_path_of(batch, file.path)) &&
             check_inside(batch, &file);
        if (ok && output->to.text) {
            map->targets[i] = file.path;
            ok = check_file(batch, &file) &&
                 cli_check_memory(&batch->log, TMXI_PUSH(*targets, file));
            cli_add_path(&batch->log, &batch->made, file.real_path, false);
        }
    }
    return ok;
}

static int by_real_path(const void *one, const void *other) {
    const target *first = one;
    const target *second = other;
    int order = tmxi_path_compare(first->real_path, second->real_path);
    order = order ? order : (first->output > second->output) - (first->output < second->output);
    return order ? order : (first->map > second->map) - (first->map < second->map);
}

static bool check_clash(cli_log *log, const target *first, const target *second) {
    if (tmxi_path_compare(first->real_path, second->real_path)) {
        return true;
    }
    if (first->output == second->output) {
        return cli_say_at(log, CLI_TARGET_CLASH, &second->output->to,
                          "%s and %s would both be written to %s; use {dir}, {path} and {ext} in "
                          "\"to\" to tell them apart",
                          first->map->path, second->map->path, second->path);
    }
    return cli_say_at(log, CLI_BAD_TO, &second->output->to,
                      "this output and the one on line %zu would both be written to %s",
                      first->output->to.line, second->path);
}

bool cli_find_project_targets(cli_batch *batch) {
    target_list targets = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < batch->maps.count; i++) {
        ok = add_targets(batch, &batch->maps.items[i], &targets);
    }
    if (ok && targets.count) {
        qsort(targets.items, targets.count, sizeof *targets.items, by_real_path);
    }
    for (size_t i = 1; ok && i < targets.count; i++) {
        ok = check_clash(&batch->log, &targets.items[i - 1], &targets.items[i]);
    }
    free(targets.items);
    return ok;
}
