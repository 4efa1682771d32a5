/* export, info and settings, on one map. */
#include "cli/cli.h"

int cli_run_export(cli_task *task) {
    tmxc_colliders *colliders = tmxc_build(task->map, task->arguments->settings, task->error);
    tmxc_map_free(task->map); /* Now, so that a large map and its output are not held at once. */
    task->map = NULL;
    if (!colliders) {
        return cli_task_fail(task);
    }
    tmxi_put(&task->summary, colliders->summary);
    if (!task->target) {
        task->colliders = colliders;
        return CLI_DONE;
    }
    const char *format = task->arguments->format;
    tmxc_text text;
    bool ok = tmxc_export_for(colliders, format ? format : tmxc_format_of(task->target),
                              task->target, &text, task->error);
    tmxc_colliders_free(colliders);
    return ok ? cli_deliver(task, task->target, &text) : cli_task_fail(task);
}

static bool print_piece(void *status, const char *bytes, size_t size) {
    return !(*(int *)status = cli_print(bytes, size));
}

int cli_print_colliders(const cli_task *task) {
    int status = CLI_DONE;
    tmxc_error error;
    bool ok = tmxc_export_to(task->colliders, task->arguments->format, task->path, print_piece,
                             &status, &error);
    return ok || status ? status : cli_fail(&error);
}

int cli_run_report(cli_task *task) {
    const cli_arguments *arguments = task->arguments;
    tmxc_style style = arguments->json ? TMXC_STYLE_JSON : TMXC_STYLE_TEXT;
    tmxc_text text;
    /* Without a map, the settings are those of one in the current folder. */
    bool ok = arguments->command == CLI_INFO
                  ? tmxc_report_map(task->map, arguments->settings, style, &text, task->error)
                  : tmxc_report_settings(task->map, arguments->origin ? arguments->origin : "./map",
                                         arguments->settings, style, &text, task->error);
    return ok ? cli_deliver(task, NULL, &text) : cli_task_fail(task);
}
