#include "extract/steps.h"

#include <stdio.h>

#include "base/path.h"
#include "extract/judge.h"
#include "extract/marks.h"
#include "extract/records.h"
#include "extract/sides.h"
#include "extract/tile_shapes.h"
#include "tiled/placement.h"

static bool add_plain_object(tmxi_extractor *state, const tmxi_placed_tile *placed,
                             tmxi_shapes *shapes) {
    const tmxi_layer *layer = placed->thing.layer;
    const tmxi_object *object = &placed->thing.object->object;
    char owner[TMXI_TILE_NAME_SIZE];
    snprintf(owner, sizeof owner, "object %d of layer \"%.200s\"", object->id, layer->name);
    tmxi_material_source source = {.turn = tmxi_rotate(object->rotation),
                                   .owner = {.words = owner, .layer = layer, .object = object->id}};
    tmxi_point offset = tmxi_layer_offset(layer);
    tmxi_affine projection = tmxi_map_projection(state->map);
    tmxi_affine turned = tmxi_then(projection, tmxi_object_rotation(object, &projection));
    tmxi_drawn_shape drawn = {.object = object,
                              .to_screen = tmxi_then(turned, tmxi_translate(offset.x, offset.y)),
                              .building = placed->building,
                              .material = TMXI_WALKABLE,
                              .owner = source.owner};
    return (placed->wants_clear ||
            tmxi_find_material_of(state, &placed->thing, source, &drawn.material)) &&
           tmxi_add_shape_or_sides(state, &placed->thing, &drawn, shapes);
}

/* The rows and columns that the shapes from `first` on reach into. */
static tmxi_rect find_bounds(const tmxi_lattice *lattice, const tmxi_shapes *shapes, size_t first) {
    tmxi_rect bounds = {0};
    for (size_t i = first; i < shapes->list.count; i++) {
        bounds = tmxi_rect_union(bounds,
                                 tmxi_shape_cell_bounds(lattice, shapes, &shapes->list.items[i]));
    }
    return bounds;
}

/* An object, as far as it has been looked at. It must not move. */
typedef struct {
    tmxi_instance instance;
    tmxi_tile_ref tile;
    tmxi_placed_tile placed;
    tmxi_decision decision;
} candidate;

/* An object without a class of its own needs its template to tell it. */
static bool miss_template(tmxi_extractor *state, const tmxi_object *object, bool by_class,
                          candidate *found) {
    if (state->error->status != TMXC_ERROR_MEMORY) {
        tmxi_error_set(state->error, TMXI_ABOUT(TMXI_TEMPLATE_UNREADABLE),
                       "template \"%.500s\" cannot be read (%s)",
                       tmxi_path_name(object->template_path), state->error->message);
    }
    const char *needed_by = !found->placed.chosen.is_solid     ? "a selector"
                            : by_class && !*object->class_name ? "the setting object-class"
                                                               : NULL;
    found->decision.why = "its template cannot be read";
    return tmxi_tolerate(state, (tmxi_unreadable){.code = TMXI_TEMPLATE_UNREADABLE,
                                                  .offset = object->span.start,
                                                  .needed_by = needed_by,
                                                  .fallback = "leave out its objects"});
}

/* With `by_class`, it stays chosen only if object-class names its class. */
static bool filter_by_class(tmxi_extractor *state, bool by_class, tmxi_placed_tile *placed) {
    const tmxi_rule *rule = NULL;
    if (!placed->chosen.is_solid) {
        return true;
    }
    bool ok = tmxi_find_rule(state, TMXI_OBJECT_CLASS, &placed->thing, &rule);
    if (by_class) {
        placed->chosen = (tmxi_decision){.is_solid = rule != NULL,
                                         .why = rule ? "object-class names its class"
                                                     : "object-class does not name its class",
                                         .rule = rule};
    }
    return ok;
}

/* Fills `found`. The template is read only if it may matter. */
static bool decide_object(tmxi_extractor *state, const tmxi_layer *layer, const tmxi_object *object,
                          tmxi_decision chosen, bool by_class, candidate *found) {
    tmxi_placed_tile *placed = &found->placed;
    bool has_class = *object->class_name;
    found->instance = (tmxi_instance){.object = *object};
    *placed =
        (tmxi_placed_tile){.thing = {.layer = layer, .object = &found->instance}, .chosen = chosen};
    if (has_class && !filter_by_class(state, by_class, placed)) {
        return false;
    }
    found->decision = (tmxi_decision){.why = placed->chosen.why};
    if (!placed->chosen.is_solid && !tmxi_may_overrule(state, layer)) {
        return true;
    }
    if (!tmxi_instance_open(state->map, NULL, object, &found->instance, state->error)) {
        return miss_template(state, object, by_class, found);
    }
    placed->gid = found->instance.object.gid;
    if (!tmxi_find_object_tile(state, &placed->thing, &found->tile) ||
        (!has_class && !filter_by_class(state, by_class, placed))) {
        return false;
    }
    if (placed->thing.tile && found->tile.tileset && found->tile.tileset->is_built_in) {
        found->decision.why = "it is one of Tiled's own";
        return true;
    }
    uint64_t always = TMXI_BIT(TMXI_SOLID) | TMXI_BIT(TMXI_CLEAR);
    uint64_t if_solid = TMXI_BIT(TMXI_IGNORE) | TMXI_BIT(TMXI_TILE_SHAPE) |
                        TMXI_BIT(TMXI_MATERIAL) | TMXI_BIT(TMXI_JOIN);
    return tmxi_judge(state, &placed->thing, &placed->chosen, &found->decision) &&
           tmxi_check_bare_ids(state, &placed->thing,
                               found->decision.is_solid ? always | if_solid
                               : found->decision.rule   ? always | TMXI_BIT(TMXI_IGNORE)
                                                        : always);
}

static bool add_shapes(tmxi_extractor *state, const tmxi_placed_tile *placed, tmxi_shapes *shapes) {
    uint32_t unused = 0;
    if (!placed->wants_clear && tmxi_is_point(state, &placed->thing)) {
        return tmxi_add_record(state, &placed->thing, NULL);
    }
    return placed->thing.tile ? tmxi_add_tile_shapes(state, placed, shapes, &unused)
                              : add_plain_object(state, placed, shapes);
}

/* With `by_class`, a chosen object is taken only if object-class names its class. */
static bool place_object(tmxi_extractor *state, tmxi_source_layer *from, size_t index,
                         tmxi_decision chosen, bool by_class, tmxi_cell_layer *target) {
    const tmxi_layer *layer = from->layer;
    const tmxi_object *object = &layer->objects.items[index];
    size_t first = target->shapes.list.count;
    candidate found;
    if (!from->decisions &&
        !(from->decisions = tmxi_allocate(layer->objects.count, sizeof *from->decisions))) {
        return tmxi_no_memory(state->error);
    }
    if (!decide_object(state, layer, object, chosen, by_class, &found)) {
        return false;
    }
    found.placed.building = (uint32_t)target->buildings.count;
    if (found.decision.is_solid && (!tmxi_explain(state, &found.placed.thing, &found.decision) ||
                                    !add_shapes(state, &found.placed, &target->shapes))) {
        return false;
    }
    bool has_area = target->shapes.list.count > first;
    if (has_area && !layer->is_generated &&
        !tmxi_take_out_clear(state, layer, NULL, &target->shapes, first)) {
        return false;
    }
    from->decisions[index] = found.decision;
    if (target->shapes.list.count == first) {
        if (found.decision.is_solid) {
            from->decisions[index] = (tmxi_decision){
                .is_empty = true,
                .why = has_area ? "all of it lies under what is clear" : "it has no area",
                .rule = found.decision.rule};
        }
        return true;
    }
    tmxi_building building = {
        .bounds = find_bounds(&state->solids->layout.lattice, &target->shapes, first),
        .object_id = object->id,
        .object = (uint32_t)state->sources->objects.count,
        .joins = found.decision.more[TMXI_OF_BUILDING] != NULL};
    if (!tmxi_add_record(state, &found.placed.thing, &building.record)) {
        return false;
    }
    tmxi_source_object source = {.layer = layer, .object = object};
    bool ok = TMXI_PUSH(target->buildings, building) && TMXI_PUSH(state->sources->objects, source);
    if (ok && !object->id) {
        ok = tmxi_warn_once(&state->map->reporter, &state->warned,
                            TMXI_ABOUT(TMXI_OBJECT_IDS_MISSING, .layer = layer->name),
                            "objects of layer \"%.200s\" have no ids, so their buildings' ids will "
                            "change when Tiled gives them some; save the map in Tiled once",
                            layer->name);
    }
    return ok || tmxi_no_memory(state->error);
}

const char *tmxi_building_of(const tmxi_object *object) {
    const tmxi_property *property = tmxi_property_find(&object->properties, TMXI_BUILDING_PROPERTY);
    return property && property->is_string && tmxi_is_building_id(property->value) ? property->value
                                                                                   : NULL;
}

/* A point or a text on the generated layer is a designer's note. */
static bool place_drawn_objects(tmxi_extractor *state, tmxi_source_layer *source,
                                tmxi_cell_layer *target) {
    bool ok = true;
    for (size_t i = 0; ok && i < source->layer->objects.count; i++) {
        const tmxi_object *object = &source->layer->objects.items[i];
        int mark = 0;
        if (tmxi_building_of(object) || object->shape == TMXI_POINT || object->shape == TMXI_TEXT) {
            continue;
        }
        source->why = "a designer drew them";
        source->is_searched = true;
        ok = tmxi_own_mark(state, object, &mark) &&
             (mark < 0 ||
              place_object(state, source, i, (tmxi_decision){.is_solid = true}, false, target));
    }
    return ok;
}

static bool place_source_objects(tmxi_extractor *state, tmxi_source_layer *source,
                                 tmxi_cell_layer *target) {
    bool by_class = state->options->rules[TMXI_OBJECT_CLASS].count;
    bool is_read = source->why || (state->is_survey && tmxi_may_overrule(state, source->layer));
    bool ok = true;
    for (size_t i = 0; ok && is_read && i < source->layer->objects.count; i++) {
        bool is_marked = false;
        ok = state->sources->rule != TMXI_BY_ALL_MARKS ||
             tmxi_is_marked_object(state, source, &source->layer->objects.items[i], &is_marked);
        tmxi_decision chosen = {.is_solid = is_marked || source->is_chosen,
                                .why = is_marked           ? "it is marked"
                                       : source->is_chosen ? NULL
                                                           : "no rule matches it"};
        ok = ok && place_object(state, source, i, chosen, by_class && !is_marked, target);
    }
    return ok;
}

bool tmxi_find_clear_objects(tmxi_extractor *state) {
    tmxi_shapes shapes = {0};
    bool ok = true;
    for (const tmxi_layer *layer = state->map->first_layer; ok && layer; layer = layer->next) {
        size_t count = tmxi_may_match(state, TMXI_CLEAR, layer) ? layer->objects.count : 0;
        for (size_t i = 0; ok && i < count; i++) {
            candidate found;
            ok = decide_object(state, layer, &layer->objects.items[i], (tmxi_decision){0}, false,
                               &found);
            found.placed.wants_clear = true;
            ok = ok && (!found.decision.is_clear || add_shapes(state, &found.placed, &shapes));
        }
        tmxi_floor floor = {.storey = tmxi_floor_of(layer).storey};
        ok = ok && (tmxi_clearing_add(&state->clearing, floor, NULL, &shapes) ||
                    tmxi_no_memory(state->error));
        tmxi_shapes_clear(&shapes);
    }
    tmxi_shapes_free(&shapes);
    return ok;
}

bool tmxi_place_objects(tmxi_extractor *state) {
    tmxi_cell_layers *layers = &state->solids->layers;
    if (!TMXI_PUSH(*layers, (tmxi_cell_layer){.holds_objects = true})) {
        return tmxi_no_memory(state->error);
    }
    tmxi_cell_layer *target = &layers->items[layers->count - 1];
    bool ok = true;
    for (size_t s = 0; ok && s < state->sources->layers.count; s++) {
        tmxi_source_layer *source = &state->sources->layers.items[s];
        size_t before = target->buildings.count;
        ok = source->layer == state->generated ? place_drawn_objects(state, source, target)
                                               : place_source_objects(state, source, target);
        source->object_count = target->buildings.count - before;
    }
    return ok;
}
