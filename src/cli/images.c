#include "cli/images.h"

#include "base/os/file.h"
#include "cli/files.h"

typedef struct {
    cli_log *log;
    tmxi_dictionary *images;
} collector;

static void on_image(void *user, const char *path) {
    const collector *state = user;
    cli_add_path(state->log, state->images, path, false);
}

bool cli_find_images(cli_log *log, const tmxc_map *map, tmxi_dictionary *images) {
    tmxc_error error;
    return tmxc_map_images(map, on_image, &(collector){.log = log, .images = images}, &error) ||
           cli_fail(log, &error);
}

bool cli_check_not_image(cli_log *log, const char *target, const tmxi_dictionary *images) {
    uint64_t version = tmxi_file_version(target); /* It also tells one file from another. */
    for (size_t i = 0; version && i < images->entries.count; i++) {
        if (tmxi_file_version(images->entries.items[i].key) == version) {
            return cli_say(log, CLI_BAD_OUTPUT, target,
                           "this is an image that a map uses, and is not overwritten");
        }
    }
    return !log->is_out_of_memory;
}

/* A map that cannot be read is left for its task to report. */
bool cli_check_batch_images(cli_batch *batch) {
    bool makes_png =
        batch->arguments->command == CLI_ATLAS || batch->arguments->pictures.preview.png;
    if (!makes_png || batch->maps.count < 2 || batch->is_joint) {
        return true;
    }
    tmxc_context *context = tmxc_context_new(NULL);
    bool ok = cli_check_memory(&batch->log, context);
    for (size_t i = 0; ok && i < batch->maps.count; i++) {
        tmxc_error error;
        tmxc_map *map = tmxc_map_load(context, batch->maps.items[i].path, NULL, &error);
        ok = map ? cli_find_images(&batch->log, map, &batch->images)
                 : cli_check_memory(&batch->log, error.status != TMXC_ERROR_MEMORY);
        tmxc_map_free(map);
    }
    tmxc_context_free(context);
    for (size_t i = 0; ok && i < batch->maps.count; i++) {
        ok = cli_check_not_image(&batch->log, batch->maps.items[i].target, &batch->images);
    }
    return ok;
}
