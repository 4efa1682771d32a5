/* atlas: the buildings of one map or of all, in files that are written together or not at all. */
#include "cli/commands.h"

#include <stdlib.h>

#include "base/path.h"
#include "cli/files.h"
#include "cli/images.h"
#include "cli/saving.h"
#include "cli/targets.h"

/* A map's name in the atlas: its {path}, or its whole path if another map has the same {path}. */
static void put_name(tmxi_buffer *name, const cli_task *task, const cli_map *map) {
    size_t size = tmxi_path_stem_size(map->relative);
    for (const cli_map *other = task->maps; other < task->maps + task->map_count; other++) {
        if (other != map && tmxi_path_stem_size(other->relative) == size &&
            memcmp(other->relative, map->relative, size) == 0) {
            tmxi_put(name, map->path);
            return;
        }
    }
    tmxi_put_bytes(name, map->relative, size);
}

static tmxc_frames *cut_frames(cli_task *task, const cli_map *map, tmxi_dictionary *images) {
    if (!cli_task_load(task, map) || !cli_find_images(&task->log, task->map, images)) {
        return NULL;
    }
    tmxi_buffer name = {0};
    put_name(&name, task, map);
    tmxc_frames *frames =
        tmxc_cut_frames(task->map, tmxi_buffer_text(&name), task->arguments->settings,
                        &task->arguments->pictures.atlas, task->error);
    cli_check_memory(&task->log, !name.failed);
    tmxi_buffer_free(&name);
    if (!cli_task_check(task, frames)) {
        return NULL;
    }
    if (task->arguments->strict && task->log.warning_count) {
        cli_task_may_write(task, map->path);
    } else if (task->batch->is_joint) {
        cli_say(&task->log, CLI_SUMMARY, map->path, "%s", tmxc_frames_summary(frames));
    } else {
        tmxi_put_format(&task->summary, "%s; ", tmxc_frames_summary(frames));
    }
    return frames;
}

static bool check_file(cli_task *task, const char *path, const tmxi_dictionary *images) {
    const cli_batch *batch = task->batch;
    for (size_t i = 0; !batch->is_joint && i < batch->maps.count; i++) {
        const cli_map *other = &batch->maps.items[i];
        if (other != task->maps && tmxi_same(other->target, path)) {
            return cli_say(&task->log, CLI_BAD_OUTPUT, path,
                           "this would be a page of %s and the atlas of %s", task->path,
                           other->path);
        }
    }
    return cli_check_target(&task->log, path, CLI_BAD_OUTPUT, false) &&
           cli_check_not_image(&task->log, path, images) &&
           cli_check_not_image(&task->log, path, &batch->images);
}

static void save(cli_task *task, const tmxc_atlas *atlas, const tmxi_dictionary *images) {
    tmxi_saved_file *changed = tmxi_allocate(atlas->file_count, sizeof *changed);
    size_t count = 0;
    bool ok = cli_check_memory(&task->log, changed);
    for (size_t i = 0; ok && i < atlas->file_count; i++) {
        const tmxc_file *file = &atlas->files[i];
        ok = check_file(task, file->path, images);
        cli_add_path(&task->log, &task->outputs, file->path, false);
        if (!tmxi_file_holds(file->path, file->data, file->size)) {
            changed[count++] =
                (tmxi_saved_file){.path = file->path, .bytes = file->data, .size = file->size};
        }
    }
    cli_save(&task->log, changed, count, false);
    tmxi_put_format(&task->summary, "%s; %s%s%s and %s%s", atlas->summary, count ? "wrote " : "",
                    atlas->files[0].path, atlas->file_count > 2 ? ", the other pages" : "",
                    atlas->file_count > 2 ? "their JSON files" : atlas->files[1].path,
                    count ? "" : " are up to date");
    free(changed);
}

void cli_run_atlas(cli_task *task) {
    tmxc_frames **frames = tmxi_allocate(task->map_count, sizeof(tmxc_frames *));
    if (!cli_check_memory(&task->log, frames)) {
        return;
    }
    tmxi_dictionary images = {0};
    for (size_t i = 0; i < task->map_count; i++) {
        frames[i] = cut_frames(task, &task->maps[i], &images);
    }
    if (!cli_status(&task->log)) {
        tmxc_atlas_options options = task->arguments->pictures.atlas;
        /* The frames of a folder keep their names when it gains a second map. */
        options.long_names = task->batch->is_joint && task->maps->is_found;
        tmxc_atlas *atlas =
            tmxc_pack_atlas(frames, task->map_count, task->target, &options, task->error);
        if (cli_task_check(task, atlas)) {
            save(task, atlas, &images);
        }
        tmxc_atlas_free(atlas);
    } else if (task->map_count > 1) {
        cli_say(&task->log, CLI_ATLAS_INCOMPLETE, task->target,
                "not written, since it would lack a map");
    }
    for (size_t i = 0; i < task->map_count; i++) {
        tmxc_frames_free(frames[i]);
    }
    free(frames);
    tmxi_dictionary_free(&images);
}
