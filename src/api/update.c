/* The calls on the generated layer. */
#include "api/pipeline.h"

#include <stdlib.h>

#include "base/os/save.h"
#include "update/generated.h"
#include "update/plan.h"

typedef struct {
    tmxi_plan plan; /* First, so that a pointer to it is a pointer to the whole. */
    tmxi_pipeline pipeline;
    const tmxc_map *map;
} owned_plan;

typedef struct {
    const tmxc_map *map;
    bool force;
    owned_plan *first, *last;
    tmxc_error error;
} plan_list;

/* `stored` says which layer. The new objects take their ids from where the last plan left off. */
static bool add_plan(plan_list *plans, const tmxc_settings *settings, tmxi_stored stored) {
    tmxc_error *error = &plans->error;
    owned_plan *owned = tmxi_new(sizeof *owned, error);
    if (!owned) {
        return false;
    }
    tmxi_map counted = plans->map->model;
    if (plans->last) {
        plans->last->plan.public_data.next = &owned->plan.public_data;
        counted.next_object_id = plans->last->plan.change.next_object_id;
    } else {
        plans->first = owned;
    }
    plans->last = owned;
    owned->map = plans->map;
    tmxi_pipeline *pipeline = &owned->pipeline;
    pipeline->is_for_update = true;
    pipeline->stored = stored;
    if (!tmxi_pipeline_extract(pipeline, plans->map, settings, false, error) ||
        !tmxi_pipeline_export(pipeline, error)) {
        return false;
    }
    tmxi_plan_input input = {.map = &counted,
                             .layer = pipeline->stored.layer,
                             .config = &pipeline->config,
                             .options = &pipeline->options,
                             .rule = tmxi_detection_name(pipeline->sources.rule),
                             .sources = &pipeline->sources,
                             .geometry = &pipeline->geometry,
                             .force = plans->force};
    bool ok = tmxi_plan_make(&input, &owned->plan, error);
    owned->plan.map = &plans->map->model;
    owned->plan.public_data.colliders = &pipeline->colliders.public_data;
    tmxi_pipeline_trim(pipeline);
    return ok;
}

static tmxc_plan *answer_plans(bool ok, plan_list *plans, tmxc_error *error) {
    tmxc_plan *first = (tmxc_plan *)plans->first;
    tmxi_answer(ok, &plans->error, error);
    if (!ok) {
        tmxc_plan_free(first);
        return NULL;
    }
    first->up_to_date &= !plans->map->conflicted.name;
    return first;
}

tmxc_plan *tmxc_plan_update(const tmxc_map *map, const tmxc_settings *settings, bool force,
                            tmxc_error *error) {
    plan_list plans = {.map = map, .force = force};
    return answer_plans(add_plan(&plans, settings, (tmxi_stored){0}), &plans, error);
}

static bool has_flags(const tmxc_settings *settings) {
    bool found = settings && settings->values.reset;
    for (tmxi_setting_id id = 0; settings && id < TMXI_SETTING_COUNT; id++) {
        found |= settings->values.values[id].is_set || settings->values.unset[id];
    }
    return found;
}

tmxc_plan *tmxc_plan_update_all(const tmxc_map *map, const tmxc_settings *settings, bool force,
                                tmxc_error *error) {
    if (settings && settings->values.values[TMXI_OBJECT_LAYER_NAME].is_set) {
        return tmxc_plan_update(map, settings, force, error);
    }
    plan_list plans = {.map = map, .force = force};
    const tmxi_layer *layer = tmxi_generated_from(map->model.first_layer);
    /* Without flags no layer has to be chosen, so none can be ambiguous. */
    tmxi_stored first = {.layer = has_flags(settings) ? NULL : layer, .others_follow = true};
    bool ok =
        tmxi_generated_check_count(&map->model, &plans.error) && add_plan(&plans, settings, first);
    for (; ok && layer; layer = tmxi_generated_from(layer->next)) {
        ok = layer == plans.first->plan.change.layer ||
             add_plan(&plans, NULL, (tmxi_stored){.layer = layer});
    }
    return answer_plans(ok, &plans, error);
}

void tmxc_plan_free(tmxc_plan *plan) {
    while (plan) {
        owned_plan *owned = (owned_plan *)plan;
        plan = (tmxc_plan *)plan->next;
        tmxi_plan_free(&owned->plan);
        tmxi_pipeline_free(&owned->pipeline);
        free(owned);
    }
}

typedef struct {
    const tmxi_layer_change *items[TMXI_MAX_GENERATED_LAYERS];
    size_t count;
} change_list;

static change_list changes_of(const tmxc_plan *plan) {
    change_list changes = {0};
    for (; plan; plan = plan->next) {
        if (!plan->up_to_date) {
            changes.items[changes.count++] = &((const tmxi_plan *)plan)->change;
        }
    }
    return changes;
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
    change_list changes = changes_of(plan);
    bool ok = tmxi_change_apply(whole->map, changes.items, changes.count, &edited, &cause);
    if (ok && tmxi_buffer_room(&out, whole->map->source.bytes.size + edited.added.size)) {
        for (size_t i = 0; i < edited.slices.count; i++) {
            tmxi_put_bytes(&out, edited.slices.items[i].bytes, edited.slices.items[i].size);
        }
    }
    tmxi_edited_free(&edited);
    return tmxi_answer_text(ok, &out, text, &cause, error);
}

bool tmxc_plan_save(const tmxc_plan *plan, tmxc_error *error) {
    const tmxc_map *whole = ((const owned_plan *)plan)->map;
    const tmxi_map *map = &whole->model;
    const tmxi_source *as_read = whole->conflicted.name ? &whole->conflicted : &map->source;
    change_list changes = changes_of(plan);
    tmxi_edited edited = {0};
    tmxc_error cause;
    bool ok = (map->path && !map->vfs) ||
              TMXI_FAIL(&cause, TMXI_BAD_USAGE, NULL,
                        "a map in memory has no file on the disk; use tmxc_plan_apply");
    if (ok && changes.count) {
        ok = tmxi_change_apply(map, changes.items, changes.count, &edited, &cause) &&
             tmxi_save(map->path, (tmxi_slices){edited.slices.items, edited.slices.count},
                       (tmxi_save_options){.expected = &as_read->bytes}, &cause);
    }
    tmxi_edited_free(&edited);
    return tmxi_answer(ok, &cause, error);
}
