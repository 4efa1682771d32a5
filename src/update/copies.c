/* Tiled leaves no mark on a copy. So one is an object with the form and the building of an older
 * one that is still right, in a place where no update would have put it. */
#include "update/copies.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "geometry/bounds_tree.h"
#include "update/object_area.h"

enum { COMPARED_DIGITS = 6 }; /* Those that Tiled saves. */

#define MOVED                                                                                      \
    UINT64_MAX /* Of a form that the layer lacks somewhere: its object was dragged off.            \
                */

typedef struct {
    const tmxi_object *objects;
    size_t count;
    const bool *matched;
    const tmxi_layout *layout;
    tmxi_table forms; /* By form: 0, MOVED, or the oldest matched object's index plus 1. */
    tmxi_bounds_tree tree;
    size_t last_matched;
    bool is_sorted; /* The matched objects stand in reading order, as an update leaves them. */
} finder;

static uint64_t add_number(uint64_t hash, double number) {
    return tmxi_hash(hash, tmxi_number_key(tmxi_number_round(number, COMPARED_DIGITS)));
}

static uint64_t form_of(const tmxi_object_geometry *figure, const char *building) {
    uint64_t hash = tmxi_hash_text(figure->shape, building);
    hash = add_number(add_number(hash, figure->width), figure->height);
    for (size_t i = 0; i < figure->point_count; i++) {
        hash = add_number(add_number(hash, figure->points[i].x), figure->points[i].y);
    }
    return hash;
}

static uint64_t form_of_object(const tmxi_object *object) {
    tmxi_object_geometry figure = tmxi_geometry_of(object);
    return form_of(&figure, tmxi_building_of(object));
}

static tmxi_bounds bounds_of(const tmxi_object *object) {
    tmxi_object_geometry figure = tmxi_geometry_of(object);
    return tmxi_object_bounds(&figure);
}

static bool precedes(const tmxi_object *one, const tmxi_object *other) {
    return tmxi_point_precedes((tmxi_point){one->x, one->y}, (tmxi_point){other->x, other->y});
}

static bool note_forms(finder *state, const tmxi_target_objects *targets) {
    const tmxi_object *previous = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < state->count; i++) {
        const tmxi_object *object = &state->objects[i];
        if (state->matched[i]) {
            state->is_sorted &= !previous || !precedes(object, previous);
            state->last_matched = i;
            previous = object;
            uint64_t *oldest = tmxi_table_slot(&state->forms, form_of_object(object));
            ok = oldest != NULL;
            if (ok && (!*oldest || object->id < state->objects[*oldest - 1].id)) {
                *oldest = i + 1;
            }
        }
    }
    for (size_t i = 0; ok && i < targets->count; i++) {
        const tmxi_target_object *target = &targets->items[i];
        ok = target->object != TMXI_UNMATCHED ||
             tmxi_table_set(&state->forms, form_of(&target->geometry, target->building), MOVED);
    }
    return ok;
}

static bool plant_tree(finder *state) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < state->count; i++) {
        ok = !tmxi_building_of(&state->objects[i]) ||
             TMXI_PUSH(state->tree,
                       (tmxi_tree_node){.bounds = bounds_of(&state->objects[i]), .first = i});
    }
    return ok && tmxi_bounds_tree_build(&state->tree);
}

static bool is_whole_cells(const finder *state, tmxi_point size) {
    return state->layout->lattice.kind == TMXI_UPRIGHT &&
           fabs(remainder(size.x, state->layout->tile_width)) < TMXI_TOUCHING &&
           fabs(remainder(size.y, state->layout->tile_height)) < TMXI_TOUCHING;
}

/* Tiled puts a duplicate right after its original, and what is pasted at the end. */
static bool is_out_of_order(const finder *state, size_t index) {
    const tmxi_object *object = &state->objects[index];
    if (index > state->last_matched) {
        return precedes(object, &state->objects[state->last_matched]);
    }
    if (!index || !state->matched[index - 1] ||
        form_of_object(object - 1) != form_of_object(object)) {
        return false;
    }
    size_t next = index;
    while (!state->matched[next]) {
        next++;
    }
    return precedes(object, object - 1) || precedes(&state->objects[next], object);
}

/* A building's cells touch, and a tile's shape may lie anywhere in its cell. */
static bool is_apart(const finder *state, size_t index, tmxi_bounds bounds, double cells) {
    tmxi_point reach = {cells * state->layout->tile_width - TMXI_TOUCHING,
                        cells * state->layout->tile_height - TMXI_TOUCHING};
    tmxi_tree_search search;
    tmxi_tree_search_within(
        &search, &state->tree,
        (tmxi_bounds){tmxi_minus(bounds.least, reach), tmxi_plus(bounds.most, reach)});
    for (uint32_t near = 0; tmxi_tree_search_next(&search, &near);) {
        if (near != index && tmxi_same(tmxi_building_of(&state->objects[near]),
                                       tmxi_building_of(&state->objects[index]))) {
            return false;
        }
    }
    return true;
}

static bool is_misplaced(const finder *state, size_t index, const tmxi_object *original) {
    const tmxi_object *object = &state->objects[index];
    tmxi_point shift = {object->x - original->x, object->y - original->y};
    tmxi_bounds bounds = bounds_of(object);
    tmxi_point size = tmxi_minus(bounds.most, bounds.least);
    bool fills_cells = size.x > 0 && size.y > 0 && is_whole_cells(state, size);
    /* Far from the origin, Tiled's rounding would look like a shift. */
    bool is_exact = fmax(fabs(object->x), fabs(object->y)) < 1e4;
    if (tmxi_same_point(shift, (tmxi_point){0, 0})) {
        return false; /* It holds nothing that the original lacks. */
    }
    return (fills_cells && is_exact && !is_whole_cells(state, shift)) ||
           (state->is_sorted && is_out_of_order(state, index)) ||
           is_apart(state, index, bounds, fills_cells ? 1 : 2);
}

bool tmxi_find_copies(const tmxi_layer *layer, const tmxi_layout *layout,
                      const tmxi_target_objects *targets, const bool *matched, size_t *originals) {
    finder state = {.objects = layer->objects.items,
                    .count = layer->objects.count,
                    .matched = matched,
                    .layout = layout,
                    .is_sorted = true};
    bool has_forms = false;
    bool ok = true;
    for (size_t i = 0; ok && i < state.count; i++) {
        const tmxi_object *object = &state.objects[i];
        if (matched[i] || !tmxi_building_of(object)) {
            continue;
        }
        ok = has_forms || note_forms(&state, targets);
        has_forms = true;
        uint64_t oldest = tmxi_table_get(&state.forms, form_of_object(object));
        if (ok && oldest && oldest != MOVED && state.objects[oldest - 1].id < object->id) {
            ok = state.tree.count || plant_tree(&state);
            originals[i] = ok && is_misplaced(&state, i, &state.objects[oldest - 1]) ? oldest : 0;
        }
    }
    tmxi_table_free(&state.forms);
    free(state.tree.items);
    return ok;
}
