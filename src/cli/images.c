/* A picture is never written over a map's own art, which often has the map's name. */
#include "cli/cli.h"

#include "base/file.h"

static void note_image(void *user, const char *path) {
    cli_files_add(user, path, false);
}

int cli_find_images(cli_task *task, const tmxc_map *map, cli_files *images) {
    if (!tmxc_map_images(map, note_image, images, task->error)) {
        return cli_task_fail(task);
    }
    return images->failed ? cli_log_no_memory(&task->log) : CLI_DONE;
}

int cli_spare_images(cli_task *task, const char *target, const cli_files *images) {
    uint64_t stamp = tmxi_file_stamp(target);
    for (size_t i = 0; stamp && i < images->list.count; i++) {
        if (tmxi_file_stamp(images->list.items[i].path) == stamp) {
            return cli_log(&task->log, CLI_USAGE,
                           "%s: this is an image that a map uses, and is not overwritten; choose "
                           "another -o",
                           target);
        }
    }
    return CLI_DONE;
}
