#include "update/heirs.h"

#include <stdlib.h>

#include "base/text.h"
#include "geometry/bounds_tree.h"
#include "update/object_area.h"

#define SAME_AREA 1e-6 /* The share of an area by which another must differ to be larger. */

typedef struct {
    const tmxi_ownership *ours;
    tmxi_target_objects *targets;
    tmxi_bounds_tree tree; /* Of the targets. It is made when it is first needed. */
} finder;

/* An object that seeks an heir. */
typedef struct {
    const tmxi_object *object;
    tmxi_object_style style;
    tmxi_object_geometry figure;
    tmxi_bounds bounds;
    double area;
    bool is_hole;
} seeker;

static bool plant_tree(finder *state) {
    bool ok = TMXI_RESERVE(state->tree, state->targets->count);
    for (uint32_t i = 0; ok && i < state->targets->count; i++) {
        tmxi_bounds bounds = tmxi_object_bounds(&state->targets->items[i].geometry);
        ok = TMXI_PUSH(state->tree, (tmxi_tree_node){.bounds = bounds, .first = i});
    }
    return ok && tmxi_bounds_tree_build(&state->tree);
}

/* Whether the target's properties would replace one of the designer's. */
static bool would_overwrite(const finder *state, const seeker *old,
                            const tmxi_object_style *style) {
    for (size_t i = 0; i < style->properties.count; i++) {
        const char *name = style->properties.items[i].name;
        if (tmxi_property_find(&old->object->properties, name) &&
            !tmxi_is_our_property(state->ours, &old->style, name)) {
            return true;
        }
    }
    return false;
}

/* Sets *taken to the area that a target takes of the object, or to 0 unless that is most of it. */
static bool measure(const seeker *old, const tmxi_target_object *target, double *taken) {
    *taken = 0;
    bool ok = !(tmxi_object_area(&target->geometry) > old->area / 2) ||
              tmxi_common_area(&old->figure, &target->geometry, taken);
    *taken = *taken > old->area * (0.5 + SAME_AREA) ? *taken : 0;
    return ok;
}

/* A chain does not take what lies in one of its holes. */
static bool take_out_holes(const finder *state, const seeker *old, const tmxi_target_object *chain,
                           double *taken) {
    tmxi_tree_search search;
    tmxi_tree_search_within(&search, &state->tree, old->bounds);
    bool ok = true;
    for (uint32_t i = 0; ok && *taken > 0 && tmxi_tree_search_next(&search, &i);) {
        const tmxi_target_object *hole = &state->targets->items[i];
        double in_hole = 0;
        ok = !hole->style->is_hole || !tmxi_same(hole->building, chain->building) ||
             tmxi_object_area(&hole->geometry) <= old->area || measure(old, hole, &in_hole);
        *taken = in_hole > 0 ? 0 : *taken;
    }
    return ok;
}

/* Of targets that take as much, one of the object's own material wins. */
static bool find_heir(finder *state, const seeker *old, tmxi_target_object **heir) {
    tmxi_tree_search search;
    tmxi_tree_search_within(&search, &state->tree, old->bounds);
    double most = 0;
    bool ok = true;
    for (uint32_t i = 0; ok && tmxi_tree_search_next(&search, &i);) {
        tmxi_target_object *target = &state->targets->items[i];
        const tmxi_object_style *style = target->style;
        if (target->object != TMXI_UNMATCHED || style->is_hole != old->is_hole ||
            would_overwrite(state, old, style)) {
            continue;
        }
        double taken = 0;
        ok = measure(old, target, &taken) &&
             (!*style->segments || style->is_hole || take_out_holes(state, old, target, &taken));
        taken *= tmxi_same(style->material, old->style.material) ? 1 + SAME_AREA : 1;
        *heir = taken > most ? target : *heir;
        most = fmax(most, taken);
    }
    return ok;
}

static seeker seeker_of(const tmxi_ownership *ours, const tmxi_object *object) {
    seeker old = {
        .object = object, .style = tmxi_style_of(ours, object), .figure = tmxi_geometry_of(object)};
    old.bounds = tmxi_object_bounds(&old.figure);
    old.area = tmxi_object_area(&old.figure);
    old.is_hole =
        *old.style.segments &&
        tmxi_property_is_true(tmxi_property_find(&object->properties, TMXI_HOLE_PROPERTY));
    return old;
}

bool tmxi_find_heirs(const tmxi_layer *layer, const tmxi_ownership *ours, const size_t *originals,
                     tmxi_target_objects *targets, bool *matched) {
    finder state = {.ours = ours, .targets = targets};
    bool ok = true;
    for (size_t i = 0; ok && targets->count && i < layer->objects.count; i++) {
        const tmxi_object *object = &layer->objects.items[i];
        if (matched[i] || originals[i] || !tmxi_building_of(object) || !tmxi_is_plain(object) ||
            !tmxi_designer_edit(ours, object)) {
            continue;
        }
        seeker old = seeker_of(ours, object);
        tmxi_target_object *heir = NULL;
        ok = !(old.area > 0) ||
             ((state.tree.count || plant_tree(&state)) && find_heir(&state, &old, &heir));
        if (ok && heir) {
            matched[i] = heir->is_heir = true;
            heir->object = i;
        }
    }
    free(state.tree.items);
    return ok;
}
