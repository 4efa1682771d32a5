/* export, info and settings. */
#include "cli/commands.h"

static void warn_of_objects(cli_task *task, const tmxc_colliders *colliders) {
    size_t count = 0;
    for (size_t i = 0; i < colliders->building_count; i++) {
        count += !colliders->buildings[i].cell_count;
    }
    if (count) {
        cli_say(&task->log, CLI_NOT_LABELLED, task->path,
                "the format labels holds only cells, so it leaves out %zu object%s", count,
                tmxi_plural(count));
    }
}

/* A one-way line may stand for slopes, which the grid has. */
static void warn_of_lines(cli_task *task, const tmxc_colliders *colliders) {
    size_t count = 0;
    for (size_t i = 0; i < colliders->chain_count; i++) {
        const tmxc_chain *chain = &colliders->chains[i];
        count += !chain->loop && !colliders->materials[chain->materials[0]].one_way;
    }
    if (count) {
        cli_say(&task->log, CLI_NOT_IN_GRID, task->path,
                "the format grid holds only what has an area, so it leaves out %zu line%s", count,
                tmxi_plural(count));
    }
}

const char *cli_choose_format(cli_task *task, const tmxc_colliders *colliders, const char *named,
                              const char *target) {
    const char *format = named ? named : tmxc_format_of(target);
    if (colliders && tmxi_same(format, "labels")) {
        warn_of_objects(task, colliders);
    } else if (colliders && tmxi_same(format, "grid")) {
        warn_of_lines(task, colliders);
    }
    return format;
}

void cli_run_export(cli_task *task) {
    if (!cli_task_load(task, task->maps)) {
        return;
    }
    tmxc_colliders *colliders = tmxc_build(task->map, task->arguments->settings, task->error);
    tmxc_map_free(task->map); /* Now, so that a large map and its output are not held at once. */
    task->map = NULL;
    const char *format = cli_choose_format(task, colliders, task->arguments->format, task->target);
    bool ok = cli_task_check(task, colliders) && cli_task_may_write(task, task->path);
    tmxi_put(&task->summary, colliders ? colliders->summary : "");
    if (ok && !task->target) {
        task->colliders = colliders;
        return;
    }
    tmxc_text text;
    ok = ok &&
         cli_task_check(task, tmxc_export_for(colliders, format, task->target, &text, task->error));
    tmxc_colliders_free(colliders);
    if (ok) {
        cli_task_deliver(task, &text);
    }
}

void cli_run_report(cli_task *task) {
    const cli_arguments *arguments = task->arguments;
    if (task->map_count && !cli_task_load(task, task->maps)) {
        return;
    }
    tmxc_style style = arguments->json ? TMXC_STYLE_JSON : TMXC_STYLE_TEXT;
    tmxc_text text;
    /* Without a map, the settings are those of one in the current folder. */
    bool ok = arguments->command == CLI_INFO
                  ? tmxc_report_map(task->map, arguments->settings, style, &text, task->error)
                  : tmxc_report_settings(task->map, arguments->origin ? arguments->origin : "./map",
                                         arguments->settings, style, &text, task->error);
    if (cli_task_check(task, ok)) {
        cli_task_deliver(task, &text);
    }
}
