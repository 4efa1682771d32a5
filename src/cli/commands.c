/* The commands that work on maps, one map after another. */
#include "cli/cli.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"
#include "base/save.h"
#include "base/text.h"

typedef struct {
    const cli_arguments *arguments;
    const char *path;
    const char *target; /* Or NULL. */
    tmxc_map *map;
    tmxi_buffer summary;
    tmxc_error error;
} task;

static void show_warning(void *user, const char *message) {
    (void)user;
    cli_say(CLI_DONE, "%s", message);
}

/* Git may have checked the file out with CRLF line ends, which is no reason to call it stale. */
static bool is_current(const char *path, const tmxc_text *text, bool any_line_ends) {
    if (tmxi_file_holds(path, text->data, text->size)) {
        return true;
    }
    if (!any_line_ends || tmxi_file_kind_of(path) != TMXI_FILE) {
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
    tmxi_buffer_free(&crlf);
    return same;
}

/* Prints, writes or checks `text`, and frees it. */
static int deliver(task *job, tmxc_text *text) {
    int status = CLI_DONE;
    tmxi_error error;
    if (!job->target) {
        status = cli_print(text->data, text->size);
    } else if (is_current(job->target, text, job->arguments->command == CLI_EXPORT)) {
        tmxi_put_format(&job->summary, "; %s is up to date", job->target);
    } else if (job->arguments->check) {
        status =
            cli_say(CLI_STALE, "%s: %s is %s; run again without --check", job->path, job->target,
                    tmxi_file_kind_of(job->target) == TMXI_MISSING ? "missing" : "stale");
    } else if (tmxi_save(job->target, text->data, text->size, (tmxi_save_options){0}, &error)) {
        tmxi_put_format(&job->summary, "; wrote %s", job->target);
    } else {
        status = cli_say(CLI_WRITE, "%s", error.message);
    }
    tmxc_text_free(text);
    return status;
}

static int run_export(task *job) {
    tmxc_colliders *colliders = tmxc_build(job->map, job->arguments->settings, &job->error);
    tmxc_map_free(job->map); /* Now, so that a large map and its output are not held at once. */
    job->map = NULL;
    tmxc_text text;
    const char *format = job->arguments->format;
    format = format || !job->target ? format : tmxc_format_of(job->target);
    bool ok = colliders && tmxc_export_for(colliders, format, job->target ? job->target : job->path,
                                           &text, &job->error);
    if (ok) {
        tmxi_put(&job->summary, colliders->summary);
    }
    tmxc_colliders_free(colliders);
    return ok ? deliver(job, &text) : cli_fail(&job->error);
}

static void put_changes(tmxi_buffer *out, const tmxc_plan *plan) {
    tmxi_put_format(out, "%zu kept, %zu changed, %zu added, %zu removed%s", plan->kept,
                    plan->changed, plan->added, plan->removed,
                    plan->changes_settings && !plan->adds_layer ? ", settings changed" : "");
}

static int report_stale(task *job, const tmxc_plan *plan) {
    if (plan->adds_layer) {
        return cli_say(CLI_STALE, "%s: layer \"%s\" is missing; run again without --check",
                       job->path, plan->layer_name);
    }
    tmxi_buffer changes = {0};
    put_changes(&changes, plan);
    cli_say(CLI_STALE, "%s: layer \"%s\" is stale (an update means %s); run again without --check",
            job->path, plan->layer_name, tmxi_buffer_text(&changes));
    tmxi_buffer_free(&changes);
    return CLI_STALE;
}

static bool same_place(const char *one, const char *other) {
    char *real_one = tmxi_file_real_path(one);
    char *real_other = tmxi_file_real_path(other);
    bool same = real_one && real_other && tmxi_same(real_one, real_other);
    free(real_one);
    free(real_other);
    return same;
}

/* A path in the map that leads elsewhere from the target's folder, and to nothing; or NULL. */
static const char *find_broken_link(const task *job) {
    const char *link = NULL;
    for (size_t i = 0; (link = tmxc_map_link_at(job->map, i)); i++) {
        char *before = tmxi_path_beside(job->path, link);
        char *after = tmxi_path_beside(job->target, link);
        bool holds = before && after &&
                     (tmxi_file_kind_of(after) != TMXI_MISSING || same_place(before, after));
        free(before);
        free(after);
        if (!holds) {
            break;
        }
    }
    return link;
}

static int write_copy(task *job, const tmxc_plan *plan) {
    tmxc_text text;
    if (!tmxc_plan_apply(plan, &text, &job->error)) {
        return cli_fail(&job->error);
    }
    int status = deliver(job, &text);
    bool is_on_disk = !status && job->target && tmxi_file_kind_of(job->target) == TMXI_FILE;
    const char *broken = is_on_disk ? find_broken_link(job) : NULL;
    if (broken) {
        cli_say(CLI_DONE,
                "%s: warning: it is in another folder than %s, so relative paths such as \"%s\" "
                "lead nowhere; copy those files too, or write beside the map",
                job->target, job->path, broken);
    }
    return status;
}

static int follow_plan(task *job, const tmxc_plan *plan) {
    const cli_arguments *arguments = job->arguments;
    tmxi_put(&job->summary, plan->colliders->summary);
    tmxi_put_format(&job->summary, "; layer \"%s\"%s", plan->layer_name,
                    plan->up_to_date ? " is up to date" : ": ");
    if (!plan->up_to_date) {
        put_changes(&job->summary, plan);
    }
    if (arguments->output && !(job->target && same_place(job->path, job->target))) {
        return write_copy(job, plan);
    }
    int status = CLI_DONE;
    if (arguments->plan) {
        tmxc_text text;
        status =
            tmxc_plan_json(plan, &text, &job->error) ? deliver(job, &text) : cli_fail(&job->error);
    } else if (!arguments->check && !tmxc_plan_save(plan, &job->error)) {
        status = cli_fail(&job->error);
    }
    return !status && arguments->check && !plan->up_to_date ? report_stale(job, plan) : status;
}

static int run_update(task *job) {
    const cli_arguments *arguments = job->arguments;
    /* A check removes nothing, so a designer's work does not stand in its way. */
    tmxc_plan *plan = tmxc_plan_update(job->map, arguments->settings,
                                       arguments->force || arguments->check, &job->error);
    int status = plan ? follow_plan(job, plan) : cli_fail(&job->error);
    tmxc_plan_free(plan);
    return status;
}

static int run_report(task *job) {
    const cli_arguments *arguments = job->arguments;
    tmxc_style style = arguments->json ? TMXC_STYLE_JSON : TMXC_STYLE_TEXT;
    tmxc_text text;
    /* Without a map, the settings are those of one in the current folder. */
    bool ok = arguments->command == CLI_INFO
                  ? tmxc_report_map(job->map, arguments->settings, style, &text, &job->error)
                  : tmxc_report_settings(job->map, arguments->origin ? arguments->origin : "./map",
                                         arguments->settings, style, &text, &job->error);
    return ok ? deliver(job, &text) : cli_fail(&job->error);
}

static int run_map(tmxc_context *context, const cli_arguments *arguments, const char *path,
                   const char *target) {
    task job = {.arguments = arguments, .path = path, .target = target};
    tmxc_map_options options = {.size = sizeof options,
                                .origin = arguments->origin,
                                .project = arguments->project,
                                .warn = show_warning,
                                .hint = arguments->quiet ? NULL : show_warning};
    job.map = tmxc_map_load(context, path, &options, &job.error);
    int status = CLI_DONE;
    if (!job.map) {
        status = cli_fail(&job.error);
    } else if (arguments->command == CLI_UPDATE) {
        status = run_update(&job);
    } else {
        status = arguments->command == CLI_EXPORT ? run_export(&job) : run_report(&job);
    }
    if (!status && job.summary.size && !arguments->quiet) {
        cli_say(status, "%s: %s", path, tmxi_buffer_text(&job.summary));
    }
    tmxi_buffer_free(&job.summary);
    tmxc_map_free(job.map);
    return status;
}

int cli_run_maps(const cli_arguments *arguments) {
    if (!arguments->maps.count) {
        return run_report(&(task){.arguments = arguments});
    }
    cli_targets targets = {0};
    tmxc_context *context = tmxc_context_new(NULL);
    int refusal = context ? cli_find_targets(arguments, &targets) : cli_no_memory();
    int status = refusal;
    for (size_t i = 0; i < targets.count; i++) {
        if (!refusal) {
            status = cli_worst(
                status, run_map(context, arguments, arguments->maps.items[i], targets.items[i]));
        }
        free(targets.items[i]);
    }
    free(targets.items);
    tmxc_context_free(context);
    return status;
}
