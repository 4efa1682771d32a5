#include "cli/task.h"

#include "base/os/terminal.h"
#include "cli/files.h"
#include "cli/saving.h"
#include "cli/stale.h"

/* An update reads the map once for each generated layer, and a build once for each output. They may
 * find the same each time. */
static bool is_repeat(cli_task *task, const tmxc_diagnostic *diagnostic) {
    if (task->arguments->command != CLI_UPDATE && task->arguments->command != CLI_BUILD) {
        return false;
    }
    uint64_t *count = tmxi_dictionary_slot(&task->said, diagnostic->line, diagnostic->message);
    return !cli_check_memory(&task->log, count) || (*count)++;
}

static void on_diagnostic(void *user, const tmxc_diagnostic *diagnostic) {
    cli_task *task = user;
    if (task->is_muted || is_repeat(task, diagnostic)) {
        return;
    }
    if (task->matched_rules && tmxi_same(diagnostic->code, "rule-unused")) {
        cli_hold_unused_rule(&task->log, &task->rules, diagnostic, task->matched_rules);
    } else {
        cli_say_diagnostic(&task->log, diagnostic);
    }
}

static void on_rule(void *user, const char *setting, const char *text) {
    cli_task *task = user;
    cli_note_rule(&task->log, &task->rules, setting, text);
}

static void on_read(void *user, const char *path) {
    cli_task *task = user;
    cli_add_path(&task->log, &task->inputs, path, task->arguments->watch);
}

static bool tracks_files(const cli_task *task) {
    return task->arguments->depfile || task->arguments->watch;
}

static tmxc_map_options options_of(cli_task *task, const char *origin) {
    return (tmxc_map_options){.size = sizeof(tmxc_map_options),
                              .origin = origin,
                              .project = task->arguments->project,
                              .warn_user = task,
                              .read = tracks_files(task) ? on_read : NULL,
                              .diagnostic = on_diagnostic,
                              .resolve = task->arguments->resolve,
                              .rule = task->matched_rules ? on_rule : NULL};
}

tmxc_map *cli_task_parse(cli_task *task, const tmxc_text *text) {
    tmxc_map_options options = options_of(task, task->path);
    tmxc_map *map = tmxc_map_parse(task->context, text->data, text->size, &options, task->error);
    cli_task_check(task, map);
    return map;
}

bool cli_task_load(cli_task *task, const cli_map *entry) {
    const char *origin = task->arguments->origin;
    tmxc_map_options options = options_of(task, !origin && entry->is_piped ? entry->path : origin);
    tmxc_map_free(task->map);
    task->map = NULL;
    task->log.warning_count = 0;
    tmxi_dictionary_free(&task->rules.unused);
    tmxi_buffer bytes = {0};
    if (entry->part_count) {
        task->map = tmxc_map_stitch(task->context, entry->path, entry->parts, entry->part_count,
                                    &options, task->error);
    } else if (!entry->is_piped) {
        task->map = tmxc_map_load(task->context, entry->path, &options, task->error);
    } else if (tmxi_input_read(&bytes, task->error)) {
        task->map = tmxc_map_parse(task->context, bytes.data, bytes.size, &options, task->error);
    }
    tmxi_buffer_free(&bytes);
    return cli_task_check(task, task->map);
}

bool cli_task_check(cli_task *task, bool ok) {
    return ok || cli_fail(&task->log, task->error);
}

bool cli_task_may_write(cli_task *task, const char *path) {
    return cli_passes_strict(&task->log, task->arguments->strict, path);
}

/* Git may have checked the file out with CRLF line ends, which is no reason to call it stale. */
static bool holds_with_crlf(cli_log *log, const char *path, const tmxc_text *text) {
    if (tmxi_file_kind_of(path) != TMXI_FILE || strlen(text->data) < text->size) {
        return false;
    }
    tmxi_buffer crlf = {0};
    for (const char *line = text->data; *line;) {
        size_t size = strcspn(line, "\n");
        tmxi_put_bytes(&crlf, line, size);
        tmxi_put(&crlf, line[size] ? "\r\n" : "");
        line += size + (line[size] != '\0');
    }
    bool same = cli_check_memory(log, !crlf.failed) && tmxi_file_holds(path, crlf.data, crlf.size);
    tmxi_buffer_free(&crlf);
    return same;
}

static void deliver_to_file(cli_task *task, const tmxc_text *text) {
    const char *target = task->target;
    if (tracks_files(task)) {
        cli_add_path(&task->log, &task->outputs, target, false);
    }
    if (tmxi_file_holds(target, text->data, text->size) ||
        (task->arguments->command != CLI_UPDATE && holds_with_crlf(&task->log, target, text))) {
        tmxi_put_format(&task->summary, "; %s is up to date", target);
    } else if (task->arguments->check) {
        tmxi_buffer problem = {0};
        cli_put_difference(&problem, target, text);
        cli_report_stale(task, &problem, "");
    } else {
        tmxi_put_format(&task->summary, "; wrote %s", target);
        task->release_job(task);
        cli_save_one(&task->log, target, text->data, text->size);
    }
}

bool cli_task_deliver(cli_task *task, tmxc_text *text) {
    const char *target = task->target;
    /* Output to a pipe or a device waits its turn, as standard output does. */
    bool is_stream =
        !target || (!task->arguments->check && tmxi_file_kind_of(target) == TMXI_DEVICE);
    bool ok = cli_task_may_write(task, task->path);
    if (ok && is_stream) {
        tmxi_put_format(&task->summary, "%s%s", target ? "; wrote " : "", target ? target : "");
        task->data = *text;
        return true;
    }
    if (ok) {
        deliver_to_file(task, text);
    }
    tmxc_text_free(text);
    return !cli_status(&task->log);
}

static bool print_piece(void *log, const char *bytes, size_t size) {
    return cli_print(log, bytes, size);
}

void cli_task_print(cli_task *task, cli_warnings *printed) {
    cli_log *log = &task->log;
    cli_check_memory(log, !task->summary.failed);
    cli_flush(log, printed);
    if (task->data.data && task->target) {
        cli_save_one(log, task->target, task->data.data, task->data.size);
    } else if (task->data.data) {
        cli_print(log, task->data.data, task->data.size);
    }
    tmxc_error error;
    if (task->colliders &&
        !tmxc_export_to(task->colliders, task->arguments->format, task->path, print_piece, log,
                        &error) &&
        error.status != TMXC_ERROR_WRITE) { /* cli_print has logged that one. */
        cli_fail(log, &error);
    }
    if (!cli_status(log) && task->summary.size) {
        cli_say(log, CLI_SUMMARY, task->path, "%s", tmxi_buffer_text(&task->summary));
    }
    cli_flush(log, NULL);
    tmxi_buffer_free(&task->summary);
    tmxc_text_free(&task->data);
    tmxc_colliders_free(task->colliders);
    task->colliders = NULL;
}
