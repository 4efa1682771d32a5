/* preview, of one map or of a random grid. */
#include "cli/cli.h"

#include <inttypes.h>
#include <stdlib.h>

enum { RANDOM_TILE = 16 };

/* SplitMix64, so that a seed gives the same grid on every machine. From 0 to below 1. */
static double next_chance(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (double)((bits ^ bits >> 31) >> 11) / 9007199254740992.0;
}

static int deliver(cli_task *task, tmxc_picture *picture) {
    if (!picture) {
        return cli_task_fail(task);
    }
    tmxi_put(&task->summary, picture->summary);
    tmxi_buffer copy = {0};
    tmxi_put_bytes(&copy, picture->data, picture->size);
    tmxc_text text = {tmxi_buffer_take(&copy), picture->size};
    tmxc_picture_free(picture);
    return text.data ? cli_deliver(task, task->target, &text) : cli_log_no_memory(&task->log);
}

static int preview_random(cli_task *task) {
    const cli_pictures *pictures = &task->arguments->pictures;
    cli_random random = pictures->grid;
    size_t count = (size_t)random.width * (size_t)random.height;
    uint8_t *cells = tmxi_allocate(count, 1);
    tmxi_buffer title = {0};
    tmxi_put_format(&title, "seed %" PRIu64 ", density ", random.seed);
    tmxi_put_number(&title, random.density);
    tmxc_preview_options options = pictures->preview;
    options.title = tmxi_buffer_text(&title);
    int status = cells && !title.failed ? CLI_DONE : cli_log_no_memory(&task->log);
    if (!status && !pictures->seed) {
        cli_log(&task->log, CLI_DONE, "tmxcollider: for this grid again, add --seed %" PRIu64,
                random.seed);
    }
    for (size_t i = 0; cells && i < count; i++) {
        cells[i] = next_chance(&random.seed) < random.density;
    }
    tmxc_grid grid = {.size = sizeof grid,
                      .cells = cells,
                      .width = random.width,
                      .height = random.height,
                      .tile_width = RANDOM_TILE};
    if (!status) {
        tmxi_put_format(&task->summary, "%s: ", options.title);
        status = deliver(
            task, tmxc_preview_grid(&grid, task->arguments->settings, &options, task->error));
    }
    tmxi_buffer_free(&title);
    free(cells);
    return status;
}

int cli_run_preview(cli_task *task) {
    const cli_arguments *arguments = task->arguments;
    if (!task->map) {
        return preview_random(task);
    }
    cli_files images = {0};
    int status = cli_find_images(task, task->map, &images);
    status = status || !task->target ? status : cli_spare_images(task, task->target, &images);
    cli_files_free(&images);
    return status ? status
                  : deliver(task, tmxc_preview(task->map, arguments->settings,
                                               &arguments->pictures.preview, task->error));
}
