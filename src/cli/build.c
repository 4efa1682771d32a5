/* build: all outputs of one map. Each is made before any is written, so that a failure, or a
 * warning under --strict, leaves them all as they were. */
#include "cli/commands.h"

#include <stdlib.h>

#include "cli/batch.h"
#include "cli/update.h"

typedef struct {
    tmxc_text text;
    char *summary; /* Only of the first output that has its settings. */
} product;

/* Makes the output at `first`, and from the same colliders the later ones that share its settings.
 */
static bool export_alike(cli_task *task, const tmxc_map *map, size_t first, product *products) {
    const tmxc_project_file *project = task->batch->project;
    const tmxc_settings *settings = project->outputs[first].settings;
    tmxc_colliders *colliders = tmxc_build(map, settings, task->error);
    bool ok = cli_task_check(task, colliders);
    for (size_t i = first; ok && i < project->output_count; i++) {
        const char *target = task->maps->targets[i];
        if (target && project->outputs[i].settings == settings) {
            const char *format =
                cli_choose_format(task, colliders, project->outputs[i].format, target);
            ok = cli_task_check(
                task, tmxc_export_for(colliders, format, target, &products[i].text, task->error));
        }
    }
    if (ok) {
        tmxi_buffer summary = {0};
        tmxi_put(&summary, colliders->summary);
        ok = cli_check_memory(&task->log, (products[first].summary = tmxi_buffer_take(&summary)));
    }
    tmxc_colliders_free(colliders);
    return ok;
}

/* If the update stores new settings, the files are made from the map as it will be then. Otherwise
 * the next build could give other files. */
static bool export_all(cli_task *task, const tmxc_plan *plan, product *products) {
    tmxc_text updated = {0};
    tmxc_map *next = NULL;
    bool ok = true;
    if (plan && task->batch->project->output_count > 1 &&
        (plan->adds_layer || plan->changes_settings)) {
        ok = cli_task_check(task, tmxc_plan_apply(plan, &updated, task->error)) &&
             (next = cli_task_parse(task, &updated));
        tmxc_text_free(&updated);
    }
    for (size_t i = 0; ok && i < task->batch->project->output_count; i++) {
        ok = !task->maps->targets[i] || products[i].text.data ||
             export_alike(task, next ? next : task->map, i, products);
    }
    tmxc_map_free(next);
    return ok;
}

/* One stale output does not keep the others from being checked. Gives whether to go on. */
static bool defer_staleness(cli_task *task, int *status) {
    *status = cli_worst(*status, task->log.status);
    task->log.status = task->log.status == CLI_STALE ? CLI_DONE : task->log.status;
    return !cli_status(&task->log);
}

static void deliver_all(cli_task *task, const tmxc_plan *plan, product *products) {
    int status = CLI_DONE;
    const char *said = plan ? plan->colliders->summary : "";
    if (plan) {
        cli_follow_plan(task, plan);
    }
    for (size_t i = 0; defer_staleness(task, &status) && i < task->batch->project->output_count;
         i++) {
        const char *summary = products[i].summary;
        if (summary && !tmxi_same(summary, said)) {
            tmxi_put_format(&task->summary, "%s%s", *said ? "; " : "", summary);
            said = summary;
        }
        task->target = task->maps->targets[i];
        if (task->target) {
            cli_task_deliver(task, &products[i].text);
        }
    }
    task->target = NULL;
    task->log.status = status;
}

static bool updates(const tmxc_project_file *project) {
    bool found = false;
    for (size_t i = 0; i < project->output_count; i++) {
        found |= !project->outputs[i].to.text;
    }
    return found;
}

/* With the versions that they had when the batch was planned. */
static bool note_project_files(cli_task *task) {
    const tmxi_dictionary *files = &task->batch->project_files;
    for (size_t i = 0; i < files->entries.count; i++) {
        uint64_t *version = tmxi_dictionary_slot(&task->inputs, 0, files->entries.items[i].key);
        if (!cli_check_memory(&task->log, version)) {
            return false;
        }
        *version = files->entries.items[i].value;
    }
    return true;
}

void cli_run_build(cli_task *task) {
    const tmxc_project_file *project = task->batch->project;
    product *products = tmxi_allocate(project->output_count, sizeof *products);
    tmxc_plan *plan = NULL;
    if (cli_check_memory(&task->log, products) && note_project_files(task) &&
        cli_task_load(task, task->maps) && (!updates(project) || (plan = cli_make_plan(task))) &&
        export_all(task, plan, products) && cli_task_may_write(task, task->path)) {
        deliver_all(task, plan, products);
    }
    for (size_t i = 0; products && i < project->output_count; i++) {
        tmxc_text_free(&products[i].text);
        free(products[i].summary);
    }
    free(products);
    tmxc_plan_free(plan);
    tmxi_dictionary_free(&task->said);
}
