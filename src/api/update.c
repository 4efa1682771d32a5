#include "api/api.h"

#include "base/os/save.h"
#include "update/plan.h"

tmxc_plan *tmxc_plan_update(const tmxc_map *map, const tmxc_settings *settings, bool force,
                            tmxc_error *error) {
    tmxi_job job = {0};
    tmxc_error cause;
    tmxi_plan *plan = tmxi_allocate(1, sizeof *plan);
    bool ok = plan ? tmxi_job_run(&job, map, settings, false, &cause) : tmxi_no_memory(&cause);
    if (ok) {
        plan->map = &map->model;
        plan->colliders = job.colliders;
        job.colliders = NULL;
        ok =
            tmxi_plan_make(plan, &job.config, tmxi_detection_name(job.sources.rule), force, &cause);
    }
    tmxi_job_free(&job);
    if (!tmxi_answer(ok, &cause, error)) {
        tmxi_plan_free(plan);
        return NULL;
    }
    return (tmxc_plan *)plan;
}

void tmxc_plan_free(tmxc_plan *plan) {
    tmxi_plan_free((tmxi_plan *)plan);
}

bool tmxc_plan_json(const tmxc_plan *plan, tmxc_text *text, tmxc_error *error) {
    tmxi_buffer out = {0};
    tmxc_error cause;
    tmxi_plan_write_json((const tmxi_plan *)plan, &out);
    return tmxi_answer_text(true, &out, text, &cause, error);
}

bool tmxc_plan_apply(const tmxc_plan *plan, tmxc_text *text, tmxc_error *error) {
    const tmxi_plan *whole = (const tmxi_plan *)plan;
    tmxi_buffer out = {0};
    tmxc_error cause;
    tmxi_edited edited = {0};
    bool ok =
        tmxi_change_apply(whole->map, plan->up_to_date ? NULL : &whole->change, &edited, &cause);
    if (ok && tmxi_buffer_room(&out, whole->map->source.bytes.size + edited.added.size)) {
        for (size_t i = 0; i < edited.slices.count; i++) {
            tmxi_put_bytes(&out, edited.slices.items[i].bytes, edited.slices.items[i].size);
        }
    }
    tmxi_edited_free(&edited);
    return tmxi_answer_text(ok, &out, text, &cause, error);
}

bool tmxc_plan_save(const tmxc_plan *plan, tmxc_error *error) {
    const tmxi_plan *whole = (const tmxi_plan *)plan;
    const tmxi_map *map = whole->map;
    tmxi_edited edited = {0};
    tmxc_error cause;
    bool ok = map->path || TMXI_FAIL(&cause, TMXI_BAD_USAGE, NULL,
                                     "a map in memory has no file; use tmxc_plan_apply");
    if (ok && !plan->up_to_date) {
        ok = tmxi_change_apply(map, &whole->change, &edited, &cause) &&
             tmxi_save(map->path, (tmxi_slices){edited.slices.items, edited.slices.count},
                       (tmxi_save_options){.expected = &map->source.bytes}, &cause);
    }
    tmxi_edited_free(&edited);
    return tmxi_answer(ok, &cause, error);
}
