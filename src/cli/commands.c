/* export, info and settings, on one map. */
#include "cli/cli.h"

int cli_run_export(cli_task *task) {
    tmxc_colliders *colliders = tmxc_build(task->map, task->arguments->settings, task->error);
    tmxc_map_free(task->map); /* Now, so that a large map and its output are not held at once. */
    task->map = NULL;
    tmxc_text text;
    const char *format = task->arguments->format;
    format = format || !task->target ? format : tmxc_format_of(task->target);
    bool ok =
        colliders && tmxc_export_for(colliders, format, task->target ? task->target : task->path,
                                     &text, task->error);
    if (ok) {
        tmxi_put(&task->summary, colliders->summary);
    }
    tmxc_colliders_free(colliders);
    return ok ? cli_deliver(task, task->target, &text) : cli_task_fail(task);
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
