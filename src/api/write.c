/* The calls that give text: collider files and reports. */
#include "api/api.h"

#include "export/formats.h"
#include "report/report.h"

const char *tmxc_format_at(size_t index) {
    const tmxi_format *format = tmxi_format_at(index);
    return format ? format->name : NULL;
}

const char *tmxc_format_of(const char *path) {
    return tmxi_format_of(path ? path : "")->name;
}

bool tmxc_export(const tmxc_colliders *colliders, const char *format, tmxc_text *text,
                 tmxc_error *error) {
    return tmxc_export_for(colliders, format, NULL, text, error);
}

static bool write_colliders(const tmxc_colliders *colliders, const char *format, const char *path,
                            tmxi_buffer *out, tmxc_error *error) {
    path = path ? path : "";
    const tmxi_format *found = format ? tmxi_format_named(format, error) : tmxi_format_at(0);
    bool ok = found && (!found->check || found->check(colliders, path, error));
    if (ok && found->write_for) {
        found->write_for(colliders, path, out);
    } else if (ok) {
        found->write(colliders, out);
    }
    return ok;
}

bool tmxc_export_for(const tmxc_colliders *colliders, const char *format, const char *path,
                     tmxc_text *text, tmxc_error *error) {
    tmxi_buffer out = {0};
    tmxc_error cause;
    return tmxi_answer_text(write_colliders(colliders, format, path, &out, &cause), &out, text,
                            &cause, error);
}

typedef struct {
    tmxi_text_sink caller;
    bool is_refused;
} outlet;

static bool pass_on(void *user, const char *bytes, size_t size) {
    outlet *state = user;
    state->is_refused = !state->caller.write(state->caller.user, bytes, size);
    return !state->is_refused;
}

bool tmxc_export_to(const tmxc_colliders *colliders, const char *format, const char *path,
                    bool (*write)(void *user, const char *bytes, size_t size), void *user,
                    tmxc_error *error) {
    outlet state = {.caller = {.write = write, .user = user}};
    tmxi_buffer out = {.sink = &(tmxi_text_sink){.write = pass_on, .user = &state}};
    tmxc_error cause;
    bool ok = write_colliders(colliders, format, path, &out, &cause);
    if (ok && !tmxi_buffer_flush(&out)) {
        ok = state.is_refused ? TMXI_FAIL(&cause, TMXI_WRITE_FAILED, NULL,
                                          "the colliders could not be written; check where they go")
                              : tmxi_no_memory(&cause);
    }
    tmxi_buffer_free(&out);
    return tmxi_answer(ok, &cause, error);
}

bool tmxc_report_map(const tmxc_map *map, const tmxc_settings *settings, tmxc_style style,
                     tmxc_text *text, tmxc_error *error) {
    tmxi_job job = {0};
    tmxi_buffer out = {0};
    tmxc_error cause;
    bool ok = tmxi_job_run(&job, map, settings, true, &cause);
    if (ok) {
        tmxi_findings findings = {.scene = &job.scene,
                                  .sources = &job.sources,
                                  .colliders = &job.colliders->shown,
                                  .stats = job.stats};
        ok = tmxi_report_map(&findings, style, &out);
    }
    tmxi_job_free(&job);
    return tmxi_answer_text(ok, &out, text, &cause, error);
}

bool tmxc_report_settings(const tmxc_map *map, const char *origin, const tmxc_settings *settings,
                          tmxc_style style, tmxc_text *text, tmxc_error *error) {
    tmxi_config config = {0};
    tmxi_buffer out = {0};
    tmxc_error cause;
    origin = map ? map->model.origin : origin;
    bool ok = tmxi_config_load(&config, map ? &map->model : NULL, origin && *origin ? origin : NULL,
                               tmxi_flags(settings), &cause);
    if (ok) {
        tmxi_report_settings(&config, style, &out);
    }
    tmxi_config_free(&config);
    return tmxi_answer_text(ok, &out, text, &cause, error);
}
