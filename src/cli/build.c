/* build: all outputs of one map, or of one stitched world. Each is made before any is written, so
 * that a failure, or a warning under --strict, leaves them all as they were. */
#include "cli/commands.h"

#include <stdlib.h>

#include "base/os/thread.h"
#include "cli/batch.h"
#include "cli/update.h"

/* With fewer shapes, a text is written sooner than a thread starts. */
enum { MANY_SHAPES = 5000 };

/* The file of one output. */
typedef struct {
    tmxc_colliders *colliders;
    bool owns_colliders; /* It is the first of the outputs that share their settings. */
    const char *format, *target;
    tmxi_thread *thread; /* That which is writing the text, or NULL. */
    tmxc_text text;      /* No data if that has failed. */
    tmxc_error error;
} product;

static void write_text(void *user) {
    product *file = user;
    tmxc_export_for(file->colliders, file->format, file->target, &file->text, &file->error);
}

/* Cores that no other map needs write the texts of a large one. */
static bool has_spare_core(const cli_task *task, const tmxc_colliders *colliders) {
    size_t jobs = task->arguments->job_count;
    return colliders->box_count + colliders->polygon_count + colliders->chain_count > MANY_SHAPES &&
           task->batch->tasks.count < (jobs ? jobs : tmxi_core_count());
}

static bool begin_product(cli_task *task, const tmxc_map *map, product *products, size_t index) {
    const tmxc_project_file *project = task->batch->project;
    const tmxc_output *output = &project->outputs[index];
    product *file = &products[index];
    for (size_t i = 0; i < index && !file->colliders; i++) {
        file->colliders =
            project->outputs[i].settings == output->settings ? products[i].colliders : NULL;
    }
    file->owns_colliders = !file->colliders;
    if (file->owns_colliders) {
        file->colliders = tmxc_build(map, output->settings, task->error);
    }
    if (!cli_task_check(task, file->colliders)) {
        return false;
    }
    file->target = task->maps->targets[index];
    file->format = cli_choose_format(task, file->colliders, output->format, file->target);
    if (index + 1 < project->output_count && has_spare_core(task, file->colliders)) {
        file->thread = tmxi_thread_start(write_text, file);
    }
    if (!file->thread) {
        write_text(file);
    }
    return true;
}

static bool make_products(cli_task *task, const tmxc_map *map, product *products) {
    size_t count = task->batch->project->output_count;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = !task->maps->targets[i] || begin_product(task, map, products, i);
    }
    for (size_t i = 0; i < count; i++) {
        if (products[i].thread) {
            tmxi_thread_join(products[i].thread);
        }
        ok = ok && (!products[i].target || products[i].text.data ||
                    cli_fail(&task->log, &products[i].error));
    }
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
    ok = ok && make_products(task, next ? next : task->map, products);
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
        const char *summary = products[i].target ? products[i].colliders->summary : said;
        if (!tmxi_same(summary, said)) {
            tmxi_put_format(&task->summary, "%s%s", *said ? "; " : "", summary);
            said = summary;
        }
        task->target = products[i].target;
        if (task->target) {
            cli_task_deliver(task, &products[i].text);
        }
    }
    task->target = NULL;
    task->log.status = status;
}

static bool updates(const cli_task *task) {
    const tmxc_project_file *project = task->batch->project;
    bool found = false;
    for (size_t i = 0; i < project->output_count; i++) {
        found |= !project->outputs[i].to.text;
    }
    return found && !task->maps->part_count;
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
        cli_task_load(task, task->maps) && (!updates(task) || (plan = cli_make_plan(task))) &&
        export_all(task, plan, products) && cli_task_may_write(task, task->path)) {
        deliver_all(task, plan, products);
    }
    for (size_t i = 0; products && i < project->output_count; i++) {
        tmxc_text_free(&products[i].text);
        tmxc_colliders_free(products[i].owns_colliders ? products[i].colliders : NULL);
    }
    free(products);
    tmxc_plan_free(plan);
    tmxi_dictionary_free(&task->said);
}
