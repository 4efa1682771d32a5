/* The work on one map: loading it, delivering its output, and showing what came of it. */
#include "cli/cli.h"

#include "base/os/file.h"
#include "base/os/terminal.h"

static void note_warning(void *user, const char *message) {
    cli_task *task = user;
    if (!task->is_muted) {
        cli_log(&task->log, CLI_DONE, "%s", message);
    }
}

static void note_input(void *user, const char *path) {
    cli_task *task = user;
    cli_files_add(&task->inputs, path, task->arguments->watch);
}

static bool notes_files(const cli_task *task) {
    return task->arguments->depfile || task->arguments->watch;
}

static tmxc_map *load_piped(cli_task *task, const tmxc_map_options *options) {
    tmxi_buffer bytes = {0};
    tmxc_error error;
    tmxc_map *map = NULL;
    if (tmxi_input_read(&bytes, &error)) {
        map = tmxc_map_parse(task->context, bytes.data, bytes.size, options, task->error);
    } else {
        *task->error = error;
    }
    tmxi_buffer_free(&bytes);
    return map;
}

tmxc_map *cli_task_load(cli_task *task, const cli_map *entry) {
    const cli_arguments *arguments = task->arguments;
    tmxc_map_options options = {.size = sizeof options,
                                .origin = arguments->origin,
                                .project = arguments->project,
                                .warn = note_warning,
                                .warn_user = task,
                                .hint = arguments->quiet ? NULL : note_warning,
                                .read = notes_files(task) ? note_input : NULL};
    if (!entry->is_piped) {
        return tmxc_map_load(task->context, entry->path, &options, task->error);
    }
    options.origin = options.origin ? options.origin : entry->path;
    return load_piped(task, &options);
}

int cli_task_fail(cli_task *task) {
    return cli_log_error(&task->log, task->error);
}

/* Git may have checked the file out with CRLF line ends, which is no reason to call it stale. */
static bool is_current(const char *path, const tmxc_text *text, bool any_line_ends, bool *failed) {
    if (tmxi_file_holds(path, text->data, text->size)) {
        return true;
    }
    if (!any_line_ends || tmxi_file_kind_of(path) != TMXI_FILE || strlen(text->data) < text->size) {
        return false;
    }
    tmxi_buffer crlf = {0};
    for (const char *line = text->data; *line;) {
        size_t size = strcspn(line, "\n");
        tmxi_put_bytes(&crlf, line, size);
        tmxi_put(&crlf, line[size] ? "\r\n" : "");
        line += size + (line[size] != '\0');
    }
    bool same = !crlf.failed && tmxi_file_holds(path, crlf.data, crlf.size);
    *failed = crlf.failed;
    tmxi_buffer_free(&crlf);
    return same;
}

static int save(tmxi_buffer *log, const char *path, const tmxc_text *text) {
    return cli_save(log, (tmxi_saved_file){.path = path, .bytes = text->data, .size = text->size},
                    false);
}

static int deliver_to_file(cli_task *task, const char *target, const tmxc_text *text) {
    if (notes_files(task)) {
        cli_files_add(&task->outputs, target, false);
    }
    bool failed = false;
    if (is_current(target, text, task->arguments->command != CLI_UPDATE, &failed)) {
        tmxi_put_format(&task->summary, "; %s is up to date", target);
        return CLI_DONE;
    }
    if (failed) {
        return cli_log_no_memory(&task->log);
    }
    if (task->arguments->check) {
        tmxi_buffer what = {0};
        cli_put_difference(&what, target, text);
        return cli_report_stale(task, &what, "");
    }
    tmxi_put_format(&task->summary, "; wrote %s", target);
    cli_release_job_slot(task);
    return save(&task->log, target, text);
}

int cli_deliver(cli_task *task, const char *target, tmxc_text *text) {
    /* What goes to a pipe or a device waits its turn, as standard output does. */
    bool is_stream = !target || (target == task->target && !task->arguments->check &&
                                 tmxi_file_kind_of(target) == TMXI_DEVICE);
    if (!is_stream) {
        int status = deliver_to_file(task, target, text);
        tmxc_text_free(text);
        return status;
    }
    if (target) {
        tmxi_put_format(&task->summary, "; wrote %s", target);
    }
    tmxc_text_free(&task->data);
    task->data = *text;
    *text = (tmxc_text){0};
    return CLI_DONE;
}

void cli_task_run(cli_task *task, tmxc_context *context) {
    tmxc_error error;
    task->context = context;
    task->error = &error;
    task->map = task->entry ? cli_task_load(task, task->entry) : NULL;
    task->status = task->entry && !task->map ? cli_task_fail(task)
                                             : cli_command_at(task->arguments->command)->run(task);
    if (task->inputs.failed || task->outputs.failed || task->summary.failed) {
        task->status = cli_worst(task->status, cli_log_no_memory(&task->log));
    }
    tmxc_map_free(task->map);
    task->map = NULL;
    task->error = NULL;
    task->context = NULL;
}

static void drop_texts(cli_task *task) {
    tmxi_buffer_free(&task->log);
    tmxi_buffer_free(&task->summary);
    tmxc_text_free(&task->data);
    tmxc_colliders_free(task->colliders);
    task->colliders = NULL;
}

bool cli_task_has_news(const cli_task *task) {
    return task->log.size || task->log.failed || task->data.data || task->colliders ||
           (task->summary.size && !task->arguments->quiet);
}

void cli_task_show(cli_task *task) {
    task->status = cli_worst(task->status, cli_show_log(&task->log));
    if (task->data.data) {
        task->status =
            cli_worst(task->status, task->target ? save(NULL, task->target, &task->data)
                                                 : cli_print(task->data.data, task->data.size));
    }
    if (task->colliders) {
        task->status = cli_worst(task->status, cli_print_colliders(task));
    }
    if (!task->status && task->summary.size && !task->arguments->quiet) {
        cli_say(CLI_DONE, "%s: %s", task->path, tmxi_buffer_text(&task->summary));
    }
    drop_texts(task);
}

void cli_task_free(cli_task *task) {
    drop_texts(task);
    cli_files_free(&task->inputs);
    cli_files_free(&task->outputs);
}
