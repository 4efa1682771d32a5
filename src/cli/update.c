/* update, on one map. */
#include "cli/cli.h"

#include <stdlib.h>

#include "base/os/file.h"
#include "base/path.h"

static void put_changes(tmxi_buffer *out, const tmxc_plan *plan) {
    tmxi_put_format(out, "%zu kept, %zu changed, %zu added, %zu removed%s", plan->kept,
                    plan->changed, plan->added, plan->removed,
                    plan->changes_settings && !plan->adds_layer ? ", settings changed" : "");
}

/* The check went ahead as if forced. Gives the status of the update itself, and logs a refusal. */
static int try_unforced(cli_task *task, const tmxc_plan *plan) {
    if (!plan->removed || task->arguments->force) {
        return CLI_DONE;
    }
    task->is_muted = true;
    tmxc_plan *unforced =
        tmxc_plan_update(task->map, task->arguments->settings, false, task->error);
    task->is_muted = false;
    int status = unforced ? CLI_DONE : cli_task_fail(task);
    tmxc_plan_free(unforced);
    return status;
}

static int report_stale(cli_task *task, const tmxc_plan *plan) {
    int refusal = try_unforced(task, plan);
    if (refusal && refusal != CLI_WRITE) {
        return refusal;
    }
    tmxi_buffer what = {0};
    tmxi_put_format(&what, "layer \"%s\" is %s", plan->layer_name,
                    plan->adds_layer ? "missing" : "stale (an update means ");
    if (!plan->adds_layer) {
        put_changes(&what, plan);
        tmxi_put(&what, ")");
    }
    return cli_report_stale(task, &what, refusal ? " --force" : "");
}

/* A path in the map that leads elsewhere from the target's folder, and to nothing; or NULL. */
static const char *find_broken_link(const cli_task *task, bool *failed) {
    const char *link = NULL;
    for (size_t i = 0; (link = tmxc_map_link_at(task->map, i)); i++) {
        char *before = tmxi_path_beside(task->path, link);
        char *after = tmxi_path_beside(task->target, link);
        *failed |= !before || !after;
        bool holds =
            before && after &&
            (tmxi_file_kind_of(after) != TMXI_MISSING || cli_is_same_place(before, after, failed));
        free(before);
        free(after);
        if (!holds) {
            break;
        }
    }
    return link;
}

static int write_copy(cli_task *task, const tmxc_plan *plan) {
    tmxc_text text;
    if (!tmxc_plan_apply(plan, &text, task->error)) {
        return cli_task_fail(task);
    }
    int status = cli_deliver(task, task->target, &text);
    bool is_on_disk = !status && task->target && tmxi_file_kind_of(task->target) == TMXI_FILE;
    bool failed = false;
    const char *broken = is_on_disk ? find_broken_link(task, &failed) : NULL;
    if (failed) {
        return cli_log_no_memory(&task->log);
    }
    if (broken) {
        cli_log(&task->log, CLI_DONE,
                "%s: warning: it is in another folder than %s, so relative paths such as \"%s\" "
                "lead nowhere; copy those files too, or write beside the map",
                task->target, task->path, broken);
    }
    return status;
}

/* So that --watch does not answer our own save. An editor may have saved since, so the version
 * counts only if the file still holds our bytes after it is taken. */
static void accept_own_save(cli_task *task, const tmxc_plan *plan) {
    cli_file *noted = cli_files_find(&task->inputs, task->path);
    uint64_t version = tmxi_file_version(task->path);
    tmxc_text text;
    if (noted && tmxc_plan_apply(plan, &text, NULL)) {
        noted->version =
            tmxi_file_holds(task->path, text.data, text.size) ? version : noted->version;
        tmxc_text_free(&text);
    }
}

static int save_in_place(cli_task *task, const tmxc_plan *plan) {
    if (plan->up_to_date) {
        return CLI_DONE;
    }
    cli_release_job_slot(task);
    cli_begin_saving();
    bool ok = tmxc_plan_save(plan, task->error);
    cli_end_saving();
    if (!ok) {
        return cli_task_fail(task);
    }
    if (task->arguments->watch) {
        accept_own_save(task, plan);
    }
    return CLI_DONE;
}

static bool makes_copy(const cli_task *task, bool *failed) {
    const cli_arguments *arguments = task->arguments;
    if (task->entry->is_piped) {
        return arguments->output || !(arguments->check || arguments->plan);
    }
    return arguments->output &&
           !(task->target && cli_is_same_place(task->path, task->target, failed));
}

static int follow_plan(cli_task *task, const tmxc_plan *plan) {
    const cli_arguments *arguments = task->arguments;
    tmxi_put(&task->summary, plan->colliders->summary);
    tmxi_put_format(&task->summary, "; layer \"%s\"%s", plan->layer_name,
                    plan->up_to_date ? " is up to date" : ": ");
    if (!plan->up_to_date) {
        put_changes(&task->summary, plan);
    }
    bool failed = false;
    if (makes_copy(task, &failed)) {
        return failed ? cli_log_no_memory(&task->log) : write_copy(task, plan);
    }
    int status = CLI_DONE;
    if (arguments->plan) {
        tmxc_text text;
        status = tmxc_plan_json(plan, &text, task->error) ? cli_deliver(task, NULL, &text)
                                                          : cli_task_fail(task);
    } else if (!arguments->check) {
        status = save_in_place(task, plan);
    }
    return !status && arguments->check && !plan->up_to_date ? report_stale(task, plan) : status;
}

int cli_run_update(cli_task *task) {
    const cli_arguments *arguments = task->arguments;
    /* A check removes nothing, so a designer's work does not stand in its way. */
    tmxc_plan *plan = tmxc_plan_update(task->map, arguments->settings,
                                       arguments->force || arguments->check, task->error);
    int status = plan ? follow_plan(task, plan) : cli_task_fail(task);
    tmxc_plan_free(plan);
    return status;
}
