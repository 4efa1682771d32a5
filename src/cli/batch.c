#include "cli/batch.h"

#include <stdlib.h>

#include "cli/depfile.h"
#include "cli/find.h"
#include "cli/images.h"
#include "cli/orphans.h"
#include "cli/pool.h"
#include "cli/project.h"
#include "cli/project_targets.h"
#include "cli/saving.h"
#include "cli/targets.h"

static void add_task(cli_batch *batch, cli_task task) {
    task.arguments = batch->arguments;
    task.batch = batch;
    cli_check_memory(&batch->log, TMXI_PUSH(batch->tasks, task));
}

void cli_batch_plan(cli_batch *batch, const cli_arguments *arguments) {
    const char *output = arguments->output;
    *batch = (cli_batch){.arguments = arguments};
    batch->is_joint = arguments->command == CLI_ATLAS && !strstr(output, "{name}") &&
                      !strstr(output, "{path}") && !strstr(output, "{dir}") &&
                      !strstr(output, "{ext}");
    if (arguments->command == CLI_BUILD && !cli_load_project(batch)) {
        return;
    }
    cli_find_maps(batch);
    /* A map that is not found does not stop the others, but a bad target does, with its status. */
    int search_status = batch->log.status;
    batch->log.status = CLI_DONE;
    bool has_targets = batch->project
                           ? cli_find_project_targets(batch) && cli_check_overrides(batch)
                           : cli_find_targets(batch);
    if (!has_targets || !cli_check_batch_images(batch) || !cli_check_depfile(batch) ||
        cli_status(&batch->log)) {
        return;
    }
    batch->log.status = search_status;
    const cli_map *maps = batch->maps.items;
    if (!arguments->maps.count && !batch->project) {
        add_task(batch, (cli_task){.target = cli_prints_output(arguments) ? NULL : output});
    } else if (batch->is_joint && !search_status) {
        add_task(batch, (cli_task){.maps = maps,
                                   .map_count = batch->maps.count,
                                   .path = maps->target,
                                   .target = maps->target});
    }
    for (size_t i = 0; !batch->is_joint && i < batch->maps.count; i++) {
        add_task(batch, (cli_task){.maps = &maps[i],
                                   .map_count = 1,
                                   .path = maps[i].path,
                                   .target = maps[i].target});
    }
}

int cli_batch_run(cli_batch *batch) {
    cli_log log = {.status = cli_status(&batch->log)};
    cli_run_tasks(batch, &log);
    for (size_t i = 0; i < batch->tasks.count; i++) {
        log.status = cli_worst(log.status, cli_status(&batch->tasks.items[i].log));
    }
    if (batch->project && batch->tasks.count && batch->arguments->check) {
        cli_list_orphans(batch, &log);
    }
    if (!cli_status(&log) && !cli_is_interrupted()) {
        cli_write_depfile(batch, &log);
    }
    return cli_flush(&log, NULL);
}

void cli_batch_free(cli_batch *batch) {
    for (size_t i = 0; i < batch->tasks.count; i++) {
        tmxi_dictionary_free(&batch->tasks.items[i].inputs);
        tmxi_dictionary_free(&batch->tasks.items[i].outputs);
        cli_rules_free(&batch->tasks.items[i].rules);
    }
    free(batch->tasks.items);
    free(batch->maps.items);
    tmxi_dictionary_free(&batch->worlds);
    tmxi_dictionary_free(&batch->images);
    tmxi_dictionary_free(&batch->searched);
    tmxi_dictionary_free(&batch->tiled_projects);
    tmxi_dictionary_free(&batch->project_files);
    tmxi_dictionary_free(&batch->made);
    tmxc_project_file_free(batch->project);
    tmxi_arena_free(&batch->arena);
}
