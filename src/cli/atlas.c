/* atlas: the buildings of one map or of all, in files that are written together or not at all. */
#include "cli/cli.h"

#include <stdlib.h>

#include "base/os/file.h"
#include "base/path.h"
#include "base/text.h"

typedef struct {
    cli_task *task;
    const cli_map *maps;
    size_t count;
    tmxc_frames **frames;
    cli_files images;
} collection;

/* What {path} stands for; or if another map shares that, its whole path. */
static void put_name(tmxi_buffer *name, const collection *all, const cli_map *map) {
    size_t size = tmxi_path_stem_size(map->below);
    for (const cli_map *other = all->maps; other < all->maps + all->count; other++) {
        if (other != map && tmxi_path_stem_size(other->below) == size &&
            memcmp(other->below, map->below, size) == 0) {
            tmxi_put(name, map->path);
            return;
        }
    }
    tmxi_put_bytes(name, map->below, size);
}

static int cut(collection *all, size_t index, const tmxc_map *map) {
    cli_task *task = all->task;
    int status = map ? cli_find_images(task, map, &all->images) : cli_task_fail(task);
    tmxi_buffer name = {0};
    put_name(&name, all, &all->maps[index]);
    if (!status) {
        all->frames[index] =
            tmxc_cut_frames(map, tmxi_buffer_text(&name), task->arguments->settings,
                            &task->arguments->pictures.atlas, task->error);
        status = all->frames[index] ? CLI_DONE : cli_task_fail(task);
    }
    if (!status && name.failed) {
        status = cli_log_no_memory(&task->log);
    } else if (!status && task->entry) {
        tmxi_put_format(&task->summary, "%s; ", tmxc_frames_summary(all->frames[index]));
    } else if (!status && !task->arguments->quiet) {
        cli_log(&task->log, CLI_DONE, "%s: %s", all->maps[index].path,
                tmxc_frames_summary(all->frames[index]));
    }
    tmxi_buffer_free(&name);
    return status;
}

static int check_file(const collection *all, const char *path) {
    cli_task *task = all->task;
    const cli_batch *batch = task->batch;
    for (size_t i = 0; task->entry && i < batch->maps.count; i++) {
        const cli_map *other = &batch->maps.items[i];
        if (other != task->entry && tmxi_same(other->target, path)) {
            return cli_log(&task->log, CLI_USAGE,
                           "%s: this would be a page of %s and the atlas of %s; choose another -o",
                           path, task->path, other->path);
        }
    }
    int status = cli_check_target(&task->log, path, "-o", false);
    return status ? status : cli_spare_images(task, path, &all->images);
}

static int save(const collection *all, const tmxc_atlas *atlas) {
    cli_task *task = all->task;
    tmxi_saved_file *changed = tmxi_allocate(atlas->file_count, sizeof *changed);
    size_t count = 0;
    int status = changed ? CLI_DONE : cli_log_no_memory(&task->log);
    for (size_t i = 0; changed && !status && i < atlas->file_count; i++) {
        const tmxc_file *file = &atlas->files[i];
        status = check_file(all, file->path);
        cli_files_add(&task->outputs, file->path, false);
        if (!tmxi_file_holds(file->path, file->data, file->size)) {
            changed[count++] =
                (tmxi_saved_file){.path = file->path, .bytes = file->data, .size = file->size};
        }
    }
    status = status ? status : cli_save_all(&task->log, changed, count);
    tmxi_put_format(&task->summary, "%s; %s%s%s and %s%s", atlas->summary, count ? "wrote " : "",
                    atlas->files[0].path, atlas->file_count > 2 ? ", the other pages" : "",
                    atlas->file_count > 2 ? "their JSON files" : atlas->files[1].path,
                    count ? "" : " are up to date");
    free(changed);
    return status;
}

static int pack(const collection *all) {
    cli_task *task = all->task;
    tmxc_atlas_options options = task->arguments->pictures.atlas;
    /* The frames of a folder keep their names when it gains a second map. */
    options.long_names = !task->entry && all->maps[0].is_found;
    tmxc_atlas *atlas =
        tmxc_pack_atlas(all->frames, all->count, task->target, &options, task->error);
    int status = atlas ? save(all, atlas) : cli_task_fail(task);
    tmxc_atlas_free(atlas);
    return status;
}

int cli_run_atlas(cli_task *task) {
    collection all = {.task = task,
                      .maps = task->entry ? task->entry : task->batch->maps.items,
                      .count = task->entry ? 1 : task->batch->maps.count};
    all.frames = tmxi_allocate(all.count, sizeof(tmxc_frames *));
    if (!all.frames) {
        return cli_log_no_memory(&task->log);
    }
    int status = CLI_DONE;
    for (size_t i = 0; i < all.count; i++) {
        tmxc_map *loaded = task->entry ? NULL : cli_task_load(task, &all.maps[i]);
        status = cli_worst(status, cut(&all, i, task->entry ? task->map : loaded));
        tmxc_map_free(loaded);
    }
    if (!status && all.count) {
        status = pack(&all);
    } else if (all.count > 1) {
        cli_log(&task->log, status,
                "%s: not written, since it would lack a map; mend or --exclude it", task->target);
    }
    for (size_t i = 0; i < all.count; i++) {
        tmxc_frames_free(all.frames[i]);
    }
    free(all.frames);
    cli_files_free(&all.images);
    return status;
}
