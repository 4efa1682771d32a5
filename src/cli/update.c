/* update. */
#include "cli/update.h"

#include <stdlib.h>

#include "base/path.h"
#include "cli/commands.h"
#include "cli/files.h"
#include "cli/saving.h"
#include "cli/stale.h"

static void put_changes(tmxi_buffer *out, const tmxc_plan *plan) {
    tmxi_put_format(out, "%zu kept, %zu changed, %zu added, %zu removed%s", plan->kept,
                    plan->changed, plan->added, plan->removed,
                    plan->changes_settings && !plan->adds_layer ? ", settings changed" : "");
}

/* An editor applies --plan, to one layer. A build stores no flags, so that Tiled agrees. */
static tmxc_plan *make_plan(cli_task *task, bool force) {
    const cli_arguments *arguments = task->arguments;
    return (arguments->plan ? tmxc_plan_update : tmxc_plan_update_all)(
        task->map, arguments->command == CLI_BUILD ? NULL : arguments->settings, force,
        task->error);
}

/* A check removes nothing, so a designer's edits do not stop it. */
tmxc_plan *cli_make_plan(cli_task *task) {
    tmxc_plan *plan = make_plan(task, task->arguments->force || task->arguments->check);
    cli_task_check(task, plan);
    return plan;
}

/* --check plans as if with --force. This plans again without it, and logs why that fails. */
static bool needs_force(cli_task *task) {
    task->is_muted = true;
    tmxc_plan *plan = make_plan(task, false);
    task->is_muted = false;
    bool is_refused = !cli_task_check(task, plan) && task->error->status == TMXC_ERROR_WRITE;
    if (is_refused) {
        task->log.status = CLI_DONE; /* A check writes nothing, so the map is only stale. */
    }
    tmxc_plan_free(plan);
    return is_refused;
}

static void put_staleness(tmxi_buffer *out, const tmxc_plan *plan) {
    tmxi_put_format(out, "%slayer \"%s\" is %s", out->size ? "; " : "", plan->layer_name,
                    plan->adds_layer ? "missing" : "stale (an update means ");
    if (!plan->adds_layer) {
        put_changes(out, plan);
        tmxi_put(out, ")");
    }
}

static void report_stale(cli_task *task, const tmxc_plan *plan) {
    tmxi_buffer problem = {0};
    bool removes = false;
    for (; plan; plan = plan->next) {
        removes |= plan->removed > 0;
        if (!plan->up_to_date) {
            put_staleness(&problem, plan);
        }
    }
    bool adds_force = removes && !task->arguments->force && needs_force(task);
    if (cli_status(&task->log)) {
        tmxi_buffer_free(&problem);
        return;
    }
    cli_report_stale(task, &problem, adds_force ? " --force" : "");
}

/* Warns of the first relative path in the map that would not resolve from the target's folder. */
static void check_links(cli_task *task) {
    bool ok = task->target && tmxi_file_kind_of(task->target) != TMXI_DEVICE;
    const char *link = NULL;
    for (size_t i = 0; ok && (link = tmxc_map_link_at(task->map, i)); i++) {
        char *before = tmxi_path_beside(task->path, link);
        char *after = tmxi_path_beside(task->target, link);
        char *real = after ? tmxi_file_real_path(after) : NULL; /* The folder may not exist yet. */
        ok =
            cli_check_memory(&task->log, before && real) &&
            (tmxi_file_kind_of(real) != TMXI_MISSING || cli_is_same_file(&task->log, before, real));
        if (!ok) {
            cli_say(&task->log, CLI_BROKEN_PATHS, task->target,
                    "it is in another folder than %s, so relative paths such as \"%s\" lead "
                    "nowhere; copy those files too, or write beside the map",
                    task->path, link);
        }
        free(before);
        free(after);
        free(real);
    }
}

/* With --strict the links are checked first, to stop the write; otherwise once the copy exists. */
static void write_copy(cli_task *task, const tmxc_plan *plan) {
    if (task->arguments->strict) {
        check_links(task);
    }
    tmxc_text text;
    if (cli_task_check(task, tmxc_plan_apply(plan, &text, task->error)) &&
        cli_task_deliver(task, &text) && !task->arguments->strict) {
        check_links(task);
    }
}

/* Records the saved map's version, so that --watch does not react to our own save. An editor may
 * have saved since, so the version counts only if the file still holds our bytes afterwards. */
static void record_own_save(cli_task *task, const tmxc_plan *plan) {
    tmxi_dictionary_entry *input = tmxi_dictionary_find(&task->inputs, 0, task->path);
    uint64_t version = tmxi_file_version(task->path);
    tmxc_text text;
    if (input && tmxc_plan_apply(plan, &text, NULL)) {
        input->value = tmxi_file_holds(task->path, text.data, text.size) ? version : input->value;
        tmxc_text_free(&text);
    }
}

static void save_in_place(cli_task *task, const tmxc_plan *plan) {
    task->release_job(task);
    cli_begin_saving();
    bool ok = tmxc_plan_save(plan, task->error);
    cli_end_saving();
    if (cli_task_check(task, ok) && task->arguments->watch) {
        record_own_save(task, plan);
    }
}

static bool writes_copy(cli_task *task) {
    const cli_arguments *arguments = task->arguments;
    if (task->maps->is_piped) {
        return arguments->output || !(arguments->check || arguments->plan);
    }
    return arguments->output &&
           !(task->target && cli_is_same_file(&task->log, task->path, task->target));
}

void cli_follow_plan(cli_task *task, const tmxc_plan *plan) {
    const cli_arguments *arguments = task->arguments;
    bool is_stale = false;
    for (const tmxc_plan *each = plan; each; each = each->next) {
        tmxi_put_format(&task->summary, "%s%s; layer \"%s\"%s", each == plan ? "" : "; ",
                        each->colliders->summary, each->layer_name,
                        each->up_to_date ? " is up to date" : ": ");
        if (!each->up_to_date) {
            put_changes(&task->summary, each);
            is_stale = true;
        }
    }
    if (writes_copy(task)) {
        write_copy(task, plan);
        return;
    }
    tmxc_text text;
    bool ok = arguments->plan ? cli_task_check(task, tmxc_plan_json(plan, &text, task->error)) &&
                                    cli_task_deliver(task, &text)
                              : cli_task_may_write(task, task->path);
    if (ok && is_stale && arguments->check) {
        report_stale(task, plan);
    } else if (ok && is_stale && !arguments->plan) {
        save_in_place(task, plan);
    }
}

void cli_run_update(cli_task *task) {
    tmxc_plan *plan = cli_task_load(task, task->maps) ? cli_make_plan(task) : NULL;
    if (plan) {
        cli_follow_plan(task, plan);
    }
    tmxc_plan_free(plan);
    tmxi_dictionary_free(&task->said);
}
