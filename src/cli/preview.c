/* preview, of a map or of a random grid. */
#include "cli/commands.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cli/images.h"

enum { RANDOM_TILE = 16 };

/* SplitMix64, so that a seed gives the same grid on every machine. From 0 to below 1. */
static double next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (double)((bits ^ bits >> 31) >> 11) / 9007199254740992.0;
}

static void deliver(cli_task *task, tmxc_picture *picture) {
    if (!cli_task_check(task, picture)) {
        return;
    }
    tmxi_put(&task->summary, picture->summary);
    tmxi_buffer copy = {0};
    tmxi_put_bytes(&copy, picture->data, picture->size);
    tmxc_text text = {.data = tmxi_buffer_take(&copy), .size = picture->size};
    tmxc_picture_free(picture);
    if (cli_check_memory(&task->log, text.data)) {
        cli_task_deliver(task, &text);
    }
}

static void preview_random(cli_task *task) {
    const cli_pictures *pictures = &task->arguments->pictures;
    cli_random random = pictures->grid;
    size_t count = (size_t)random.width * (size_t)random.height;
    uint8_t *cells = tmxi_allocate(count, 1);
    tmxi_buffer title = {0};
    tmxi_put_format(&title, "seed %" PRIu64 ", density ", random.seed);
    tmxi_put_number(&title, random.density);
    tmxc_preview_options options = pictures->preview;
    options.title = tmxi_buffer_text(&title);
    if (!pictures->seed) {
        cli_say(&task->log, CLI_RANDOM_SEED, NULL, "for this grid again, add --seed %" PRIu64,
                random.seed);
    }
    if (cli_check_memory(&task->log, cells && !title.failed)) {
        for (size_t i = 0; i < count; i++) {
            cells[i] = next_random(&random.seed) < random.density;
        }
        tmxc_grid grid = {.size = sizeof grid,
                          .cells = cells,
                          .width = random.width,
                          .height = random.height,
                          .tile_width = RANDOM_TILE};
        tmxi_put_format(&task->summary, "%s: ", options.title);
        deliver(task, tmxc_preview_grid(&grid, task->arguments->settings, &options, task->error));
    }
    tmxi_buffer_free(&title);
    free(cells);
}

void cli_run_preview(cli_task *task) {
    const cli_arguments *arguments = task->arguments;
    tmxi_dictionary images = {0};
    if (!task->map_count) {
        preview_random(task);
    } else if (cli_task_load(task, task->maps) && cli_find_images(&task->log, task->map, &images) &&
               (!task->target ||
                (cli_check_not_image(&task->log, task->target, &images) &&
                 cli_check_not_image(&task->log, task->target, &task->batch->images)))) {
        deliver(task, tmxc_preview(task->map, arguments->settings, &arguments->pictures.preview,
                                   task->error));
    }
    tmxi_dictionary_free(&images);
}
