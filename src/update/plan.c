#include "update/plan.h"

#include <stdlib.h>

#include "base/text.h"
#include "update/copies.h"
#include "update/generated.h"
#include "update/heirs.h"
#include "update/importer.h"
#include "update/match.h"
#include "update/references.h"
#include "update/stored.h"

#define LAYER_COLOR "#ff00ff" /* Rare in tile art, so the outlines stand out. */

typedef struct {
    const tmxi_plan_input *input;
    tmxi_plan *plan;
    const tmxi_layer *layer; /* An empty one if the map has none yet. */
    tmxi_importer importer;
    tmxi_geometry geometry; /* With the materials as the layer shows them. */
    tmxi_target_objects targets;
    tmxi_ownership ours;
    bool *matched;
    size_t *originals; /* For each object that is a copy: the index of its original, plus 1. */
    size_t remade_count, heir_count;
    tmxi_table referred; /* The ids that properties refer to, and where. */
    tmxi_table ids;      /* Those that objects hold after the update. */
    int64_t next_id;
} planner;

/* Tiled does not repair a counter that is stale or missing, so it is not trusted. */
static int64_t above(int64_t next, int32_t id) {
    return id >= next ? (int64_t)id + 1 : next;
}

/* Notes the ids of all objects but ours, which get new ids if theirs are taken. */
static bool survey_ids(planner *state, int64_t *next_layer_id) {
    const tmxi_map *map = state->plan->map;
    state->next_id = above(map->next_object_id, 0);
    *next_layer_id = above(map->next_layer_id, 0);
    for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        *next_layer_id = above(*next_layer_id, layer->id);
        for (size_t i = 0; i < layer->objects.count; i++) {
            const tmxi_object *object = &layer->objects.items[i];
            state->next_id = above(state->next_id, object->id);
            if (layer != state->layer || !tmxi_building_of(object)) {
                uint64_t *held = tmxi_table_slot(&state->ids, (uint64_t)object->id);
                if (!held) {
                    return false;
                }
                *held = 1;
            }
        }
    }
    return true;
}

/* `object` is NULL for a new one. */
static const char *name_for(const tmxi_target_object *target, const tmxi_object *object) {
    return object && *tmxi_designers_name(object) ? object->name : target->style->label;
}

static bool plan_old_objects(planner *state) {
    tmxi_object_change *changes = state->plan->change.objects;
    tmxc_plan *counts = &state->plan->public_data;
    const tmxi_object *objects = state->layer->objects.items;
    for (size_t i = 0; objects && i < state->targets.count; i++) {
        const tmxi_target_object *target = &state->targets.items[i];
        if (target->object == TMXI_UNMATCHED) {
            continue;
        }
        const tmxi_object *object = &objects[target->object];
        tmxi_object_change *change = &changes[target->object];
        change->is_remade = target->is_heir || !tmxi_same(name_for(target, object), object->name);
        state->remade_count += change->is_remade;
        state->heir_count += target->is_heir;
        if (!tmxi_match_properties(&state->ours, object, target, &state->plan->arena,
                                   &change->properties)) {
            return false;
        }
    }
    for (size_t i = 0; objects && i < state->layer->objects.count; i++) {
        if (!state->matched[i]) {
            changes[i].removed = tmxi_building_of(&objects[i]) != NULL;
            counts->removed += changes[i].removed;
            continue;
        }
        uint64_t *held = tmxi_table_slot(&state->ids, (uint64_t)objects[i].id);
        if (!held) {
            return false;
        }
        if ((*held)++ || objects[i].id <= 0) {
            changes[i].new_id = (int32_t)(state->next_id++ & INT32_MAX);
        }
        ++*(changes[i].new_id || changes[i].properties.count || changes[i].is_remade
                ? &counts->changed
                : &counts->kept);
    }
    return true;
}

/* Each new or remade object goes before the first old one that sorts after it. No other moves. */
static bool plan_new_objects(planner *state) {
    tmxi_layer_change *change = &state->plan->change;
    tmxc_plan *counts = &state->plan->public_data;
    counts->added = state->targets.count - counts->kept - counts->changed;
    size_t count = counts->added + state->remade_count;
    if (!TMXI_RESERVE(change->added, count)) {
        return false;
    }
    change->added.count = count;
    int64_t id = state->next_id += (int64_t)counts->added;
    size_t before = state->layer->objects.count;
    for (size_t i = state->targets.count; count && i--;) {
        const tmxi_target_object *target = &state->targets.items[i];
        bool is_new = target->object == TMXI_UNMATCHED;
        if (!is_new && !change->objects[target->object].is_remade) {
            before = target->object < before ? target->object : before;
            continue;
        }
        const tmxi_object *source = is_new ? NULL : &state->layer->objects.items[target->object];
        tmxi_new_object *added = &change->added.items[--count];
        *added = (tmxi_new_object){.name = name_for(target, source),
                                   .geometry = target->geometry,
                                   .source = source,
                                   .before = before};
        if (source) {
            const tmxi_object_change *old = &change->objects[target->object];
            added->id = old->new_id ? old->new_id : source->id;
            added->properties = old->properties;
            continue;
        }
        added->id = (int32_t)(--id & INT32_MAX);
        if (!tmxi_match_properties(&state->ours, NULL, target, &state->plan->arena,
                                   &added->properties)) {
            return false;
        }
    }
    return true;
}

static bool refuse(const planner *state, const tmxi_object *object, size_t count,
                   tmxc_error *error) {
    const tmxi_source *source = &state->plan->map->source;
    tmxi_buffer words = {0};
    tmxi_put_format(&words, *object->name ? "object %d (\"%.200s\")" : "object %d%s", object->id,
                    object->name);
    tmxi_put_format(&words, " of layer \"%.200s\" matches no collider any more, but ",
                    state->layer->name);
    size_t original = state->originals[object - state->layer->objects.items];
    if (tmxi_designer_edit(&state->ours, object)) {
        tmxi_put_format(&words, "it has %s", tmxi_designer_edit(&state->ours, object));
    } else if (original) {
        tmxi_put_format(&words, "it is a copy of object %d",
                        state->layer->objects.items[original - 1].id);
    } else {
        tmxi_put_format(&words, "a property on line %zu refers to it",
                        tmxi_source_line(source, (size_t)tmxi_table_get(&state->referred,
                                                                        (uint64_t)object->id)));
    }
    if (count > 1) {
        tmxi_put_format(&words, " (and %zu more like it)", count - 1);
    }
    tmxi_error_set(error,
                   TMXI_ABOUT(TMXI_DESIGNER_EDIT, TMXI_AT(source, object->span.start),
                              .layer = state->layer->name, .object = object->id,
                              .advice = "; to remove it, pass --force"),
                   "%s; to keep it as your own, delete its \"" TMXI_BUILDING_PROPERTY "\" property",
                   tmxi_buffer_text(&words));
    tmxi_error_free_text(error, &words);
    return false;
}

static bool protect_designers_work(const planner *state, tmxc_error *error) {
    const tmxi_object *first = NULL;
    size_t count = state->heir_count; /* A forced update removes those too. */
    for (size_t i = 0; i < state->layer->objects.count; i++) {
        const tmxi_object *object = &state->layer->objects.items[i];
        uint64_t id = (uint64_t)object->id;
        bool would_dangle =
            tmxi_table_get(&state->referred, id) && !tmxi_table_get(&state->ids, id);
        if (state->plan->change.objects[i].removed &&
            (would_dangle || state->originals[i] || tmxi_designer_edit(&state->ours, object))) {
            first = first ? first : object;
            count++;
        }
    }
    return !first || refuse(state, first, count, error);
}

/* A merge leaves objects of both sides, which may look like copies. */
static bool find_designers_work(planner *state) {
    const tmxi_plan_input *input = state->input;
    state->originals = tmxi_allocate(state->layer->objects.count, sizeof *state->originals);
    return state->originals &&
           (input->map->reporter.callbacks.resolve ||
            tmxi_find_copies(state->layer, &input->geometry->solids->layout, &state->targets,
                             state->matched, state->originals)) &&
           tmxi_find_heirs(state->layer, &state->ours, state->originals, &state->targets,
                           state->matched);
}

static bool plan_objects(planner *state, tmxc_error *error) {
    tmxi_plan *plan = state->plan;
    tmxi_layer_change *change = &plan->change;
    int64_t next_layer_id = 0;
    state->matched = tmxi_allocate(state->layer->objects.count, sizeof *state->matched);
    change->objects = tmxi_allocate(state->layer->objects.count, sizeof *change->objects);
    if (!state->matched || !change->objects ||
        !tmxi_list_targets(&state->geometry, plan->map, tmxi_layer_offset(state->layer),
                           state->input->options, &plan->arena, &state->targets) ||
        !tmxi_match(state->layer, &state->ours, &state->referred, &state->targets,
                    state->matched) ||
        !(state->input->force || find_designers_work(state)) ||
        !survey_ids(state, &next_layer_id)) {
        return tmxi_no_memory(error);
    }
    int64_t first_new_id = state->next_id;
    if (!plan_old_objects(state) || !plan_new_objects(state)) {
        return tmxi_no_memory(error);
    }
    if (state->next_id > INT32_MAX || next_layer_id >= INT32_MAX) {
        return TMXI_FAIL_AT(error, TMXI_OVER_LIMIT, &plan->map->source, plan->map->span.start,
                            "the map's ids would pass %d; lower its nextobjectid, its nextlayerid "
                            "or its highest ids",
                            INT32_MAX);
    }
    plan->first_new_id = (int32_t)first_new_id;
    change->id = change->layer ? change->layer->id : (int32_t)next_layer_id++;
    change->next_layer_id = (int32_t)next_layer_id;
    change->next_object_id = (int32_t)state->next_id;
    return true;
}

static bool name_layer(const tmxi_plan_input *input, tmxi_plan *plan, tmxc_error *error) {
    tmxi_buffer name = {0};
    if (input->layer) {
        tmxi_put(&name, input->layer->name);
    } else {
        tmxi_generated_name(plan->map, input->options->object_layer, &name);
    }
    plan->change.name = tmxi_arena_take(&plan->arena, &name);
    return plan->change.name || tmxi_no_memory(error);
}

static bool plan_properties(planner *state, tmxc_error *error) {
    tmxi_plan *plan = state->plan;
    tmxi_layer_change *change = &plan->change;
    /* YATI prints an error for each property that has a dot in its name. */
    int version = state->importer == TMXI_YATI ? TMXI_UNDERSCORED_VERSION : TMXI_DOTTED_VERSION;
    if (!tmxi_importer_adapt(state->importer, &state->geometry, &plan->arena) ||
        !tmxi_stored_write(state->input->config, state->input->rule, version, change,
                           &plan->arena)) {
        return tmxi_no_memory(error);
    }
    plan->public_data.changes_settings = change->properties.count > 0;
    tmxi_property_change record = {
        .name = TMXI_MATERIALS_RECORD, .type = TMXI_STRING, .value = NULL};
    const tmxi_property *old = tmxi_property_find(&state->layer->properties, record.name);
    bool ok = tmxi_find_ownership(state->layer, &state->geometry, &plan->arena, &state->ours,
                                  &record.value);
    bool is_current =
        old && record.value ? tmxi_same(old->value, record.value) : !old && !record.value;
    ok = ok && (is_current || TMXI_PUSH(change->properties, record));
    tmxi_sort_properties(change->properties.items, change->properties.count);
    return ok || tmxi_no_memory(error);
}

bool tmxi_plan_make(const tmxi_plan_input *input, tmxi_plan *plan, tmxc_error *error) {
    static const tmxi_layer no_layer = {.name = ""};
    tmxc_plan *counts = &plan->public_data;
    plan->map = input->map;
    plan->change.layer = input->layer;
    plan->change.color = LAYER_COLOR;
    plan->updates_on_save = input->options->update_on_save;
    planner state = {.input = input,
                     .plan = plan,
                     .layer = input->layer ? input->layer : &no_layer,
                     .importer = (tmxi_importer)input->options->importer,
                     .geometry = *input->geometry};
    tmxi_importer_warn(state.importer, input->map, input->layer, input->sources, input->geometry);
    bool ok = name_layer(input, plan, error) && plan_properties(&state, error) &&
              (!state.layer->objects.count ||
               tmxi_find_references(plan->map, input->options->project, &state.referred, error)) &&
              plan_objects(&state, error) &&
              (input->force || !counts->removed || protect_designers_work(&state, error));
    free(state.targets.items);
    tmxi_dictionary_free(&state.ours);
    free(state.matched);
    free(state.originals);
    tmxi_table_free(&state.referred);
    tmxi_table_free(&state.ids);
    counts->layer_name = plan->change.name;
    counts->adds_layer = !input->layer;
    counts->up_to_date =
        !plan->change.properties.count && !counts->changed && !counts->added && !counts->removed;
    return ok;
}

void tmxi_plan_free(tmxi_plan *plan) {
    free(plan->change.properties.items);
    free(plan->change.objects);
    free(plan->change.added.items);
    tmxi_arena_free(&plan->arena);
}
