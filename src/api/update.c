/* The calls on the generated layer. */
#include "api/pipeline.h"

#include <stdlib.h>

#include "base/os/save.h"
#include "update/plan.h"

typedef struct {
    tmxi_plan plan; /* First, so that a pointer to it is a pointer to the whole. */
    tmxi_pipeline pipeline;
} owned_plan;

tmxc_plan *tmxc_plan_update(const tmxc_map *map, const tmxc_settings *settings, bool force,
                            tmxc_error *error) {
    tmxc_error cause;
    owned_plan *owned = tmxi_new(sizeof *owned, &cause);
    tmxi_pipeline *pipeline = owned ? &owned->pipeline : NULL;
    if (pipeline) {
        pipeline->is_for_update = true;
    }
    bool ok = owned && tmxi_pipeline_extract(pipeline, map, settings, false, &cause) &&
              tmxi_pipeline_export(pipeline, &cause);
    if (ok) {
        tmxi_plan_input input = {.map = &map->model,
                                 .layer = pipeline->stored.layer,
                                 .config = &pipeline->config,
                                 .options = &pipeline->options,
                                 .rule = tmxi_detection_name(pipeline->sources.rule),
                                 .geometry = &pipeline->geometry,
                                 .force = force};
        ok = tmxi_plan_make(&input, &owned->plan, &cause);
        owned->plan.public_data.colliders = &pipeline->colliders.public_data;
        tmxi_pipeline_trim(pipeline);
    }
    if (!tmxi_answer(ok, &cause, error)) {
        tmxc_plan_free((tmxc_plan *)owned);
        return NULL;
    }
    return (tmxc_plan *)owned;
}

void tmxc_plan_free(tmxc_plan *plan) {
    owned_plan *owned = (owned_plan *)plan;
    if (owned) {
        tmxi_plan_free(&owned->plan);
        tmxi_pipeline_free(&owned->pipeline);
        free(owned);
    }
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
    bool ok = (map->path && !map->vfs) ||
              TMXI_FAIL(&cause, TMXI_BAD_USAGE, NULL,
                        "a map in memory has no file on the disk; use tmxc_plan_apply");
    if (ok && !plan->up_to_date) {
        ok = tmxi_change_apply(map, &whole->change, &edited, &cause) &&
             tmxi_save(map->path, (tmxi_slices){edited.slices.items, edited.slices.count},
                       (tmxi_save_options){.expected = &map->source.bytes}, &cause);
    }
    tmxi_edited_free(&edited);
    return tmxi_answer(ok, &cause, error);
}
