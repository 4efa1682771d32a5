/* A picture is never written over a map's own art, which often has the map's name. */
#include "cli/cli.h"

#include "base/os/file.h"

static void note_image(void *user, const char *path) {
    cli_files_add(user, path, false);
}

int cli_find_images(cli_task *task, const tmxc_map *map, cli_files *images) {
    if (!tmxc_map_images(map, note_image, images, task->error)) {
        return cli_task_fail(task);
    }
    return images->failed ? cli_log_no_memory(&task->log) : CLI_DONE;
}

static int spare(tmxi_buffer *log, const char *target, const cli_files *images) {
    uint64_t version = tmxi_file_version(target);
    for (size_t i = 0; version && i < images->list.count; i++) {
        if (tmxi_file_version(images->list.items[i].path) == version) {
            return cli_log(log, CLI_USAGE,
                           "%s: this is an image that a map uses, and is not overwritten; choose "
                           "another -o",
                           target);
        }
    }
    return CLI_DONE;
}

int cli_spare_images(cli_task *task, const char *target, const cli_files *images) {
    int status = spare(&task->log, target, images);
    return status ? status : spare(&task->log, target, &task->batch->images);
}

/* A map that cannot be read is left for its task to report. */
int cli_check_images(cli_batch *batch) {
    const cli_arguments *arguments = batch->arguments;
    bool makes_png = arguments->command == CLI_ATLAS || arguments->pictures.preview.png;
    if (!makes_png || batch->maps.count < 2 || cli_is_joint(arguments)) {
        return CLI_DONE;
    }
    tmxc_context *context = tmxc_context_new(NULL);
    bool ok = context != NULL;
    for (size_t i = 0; ok && i < batch->maps.count; i++) {
        tmxc_error error;
        tmxc_map *map = tmxc_map_load(context, batch->maps.items[i].path, NULL, &error);
        ok = map ? tmxc_map_images(map, note_image, &batch->images, NULL)
                 : error.status != TMXC_ERROR_MEMORY;
        tmxc_map_free(map);
    }
    tmxc_context_free(context);
    int status = ok && !batch->images.failed ? CLI_DONE : cli_log_no_memory(&batch->log);
    for (size_t i = 0; !status && i < batch->maps.count; i++) {
        status = spare(&batch->log, batch->maps.items[i].target, &batch->images);
    }
    return status;
}
