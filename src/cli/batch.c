/* One run over all maps: find them, find their targets, do the tasks, write the depfile. */
#include "cli/cli.h"

#include <stdlib.h>

static int add_tasks(cli_batch *batch) {
    const cli_arguments *arguments = batch->arguments;
    const cli_map *maps = batch->maps.items;
    cli_task task = {.arguments = arguments, .batch = batch, .path = "tmxcollider"};
    bool ok = true;
    if (!arguments->maps.count) {
        task.target = cli_prints_output(arguments) ? NULL : arguments->output;
        ok = TMXI_PUSH(batch->tasks, task);
    } else if (cli_is_joint(arguments)) {
        task.target = batch->maps.count ? maps[0].target : NULL;
        task.path = task.target ? task.target : task.path;
        ok = batch->status || TMXI_PUSH(batch->tasks, task);
    } else {
        for (size_t i = 0; ok && i < batch->maps.count; i++) {
            task.entry = &maps[i];
            task.path = maps[i].path;
            task.target = maps[i].target;
            ok = TMXI_PUSH(batch->tasks, task);
        }
    }
    return ok ? CLI_DONE : cli_log_no_memory(&batch->log);
}

void cli_batch_plan(cli_batch *batch, const cli_arguments *arguments) {
    *batch = (cli_batch){.arguments = arguments};
    batch->status = cli_find_maps(batch);
    int refusal = cli_find_targets(batch);
    refusal = refusal ? refusal : cli_check_images(batch);
    refusal = refusal ? refusal : cli_check_depfile(batch);
    batch->status = refusal ? refusal : cli_worst(batch->status, add_tasks(batch));
}

int cli_batch_run(cli_batch *batch) {
    int status = cli_worst(batch->status, cli_run_tasks(batch));
    for (size_t i = 0; i < batch->tasks.count; i++) {
        status = cli_worst(status, batch->tasks.items[i].status);
    }
    return status || cli_is_interrupted() ? status : cli_write_depfile(batch);
}

void cli_batch_free(cli_batch *batch) {
    for (size_t i = 0; i < batch->tasks.count; i++) {
        cli_task_free(&batch->tasks.items[i]);
    }
    free(batch->tasks.items);
    free(batch->maps.items);
    cli_files_free(&batch->worlds);
    cli_files_free(&batch->images);
    cli_files_free(&batch->searched);
    tmxi_buffer_free(&batch->log);
    tmxi_arena_free(&batch->arena);
}

int cli_run_maps(const cli_arguments *arguments) {
    cli_batch batch;
    cli_batch_plan(&batch, arguments);
    int status = cli_show_log(&batch.log);
    status = cli_worst(status, cli_batch_run(&batch));
    cli_batch_free(&batch);
    return status;
}
