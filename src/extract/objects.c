#include "extract/steps.h"

#include <stdio.h>

#include "base/path.h"
#include "extract/filters.h"
#include "extract/inherit.h"
#include "extract/marks.h"
#include "extract/tile_shapes.h"
#include "tiled/placement.h"

static bool add_plain_object(tmxi_extractor *state, const tmxi_placed_tile *placed,
                             tmxi_shapes *shapes) {
    const tmxi_object *object = placed->object;
    char owner[TMXI_TILE_NAME_SIZE];
    snprintf(owner, sizeof owner, "object %d of layer \"%.200s\"", object->id, placed->layer->name);
    tmxi_material_source source = {
        .stack = placed->over,
        .turn = tmxi_rotate(object->rotation),
        .owner = {.words = owner, .layer = placed->layer, .object = object->id}};
    tmxi_stack_add_all(&source.stack, &placed->under);
    tmxi_point offset = tmxi_layer_offset(placed->layer);
    tmxi_affine projection = tmxi_map_projection(state->map);
    tmxi_affine turned = tmxi_then(projection, tmxi_object_rotation(object, &projection));
    tmxi_drawn_shape drawn = {.object = object,
                              .to_screen = tmxi_then(turned, tmxi_translate(offset.x, offset.y)),
                              .building = placed->building,
                              .owner = source.owner};
    return tmxi_stack_layer_and_groups(state, placed->layer, &source.stack) &&
           tmxi_find_material(state, &source, &drawn.material) &&
           tmxi_add_drawn_shape(state, &drawn, shapes);
}

/* The rows and columns that the shapes from `first` on reach into. */
static tmxi_rect find_bounds(const tmxi_lattice *lattice, const tmxi_shapes *shapes, size_t first) {
    tmxi_cell least = {INT32_MAX, INT32_MAX};
    tmxi_cell most = {INT32_MIN, INT32_MIN};
    for (size_t p = first; p < shapes->list.count; p++) {
        const tmxi_shape *shape = &shapes->list.items[p];
        const tmxi_corner *corners = tmxi_corners_of(shapes, shape);
        tmxi_bounds box = tmxi_ring_bounds(corners, shape->count);
        tmxi_point middle = tmxi_times(tmxi_plus(box.least, box.most), 0.5);
        bool is_circle = shape->kind == TMXI_CIRCLE;
        for (size_t i = 0; i < (is_circle ? 4 : shape->count); i++) {
            tmxi_point at = is_circle ? (tmxi_point){i & 1 ? box.most.x : box.least.x,
                                                     i & 2 ? box.most.y : box.least.y}
                                      : corners[i].at;
            /* A corner on the edge between two cells counts for the one that the shape is in. */
            tmxi_cell cell = tmxi_lattice_cell_at(
                lattice, tmxi_plus(at, tmxi_times(tmxi_minus(middle, at), 1e-6)));
            least = (tmxi_cell){cell.x < least.x ? cell.x : least.x,
                                cell.y < least.y ? cell.y : least.y};
            most =
                (tmxi_cell){cell.x > most.x ? cell.x : most.x, cell.y > most.y ? cell.y : most.y};
        }
    }
    return (tmxi_rect){least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

/* An object without a class of its own needs its template or tileset to tell it. */
static const char *class_needed_by(bool by_class, const tmxi_object *object) {
    return by_class && !*object->class_name ? "the setting object-class" : NULL;
}

static bool is_left_out(tmxi_extractor *state, const char *class_name) {
    return !tmxi_class_is_chosen(state, TMXI_OBJECT_CLASS, *class_name ? class_name : NULL);
}

static bool add_instance(tmxi_extractor *state, const tmxi_layer *layer,
                         const tmxi_instance *instance, bool by_class, tmxi_cell_layer *target) {
    const tmxi_object *object = &instance->object;
    tmxi_placed_tile placed = {.layer = layer,
                               .object = object,
                               .gid = object->gid,
                               .building = (uint32_t)target->buildings.count};
    bool is_tile = object->gid & TMXI_GID_MASK;
    const char *needed_by = class_needed_by(by_class, object);
    if (is_tile && (!tmxi_find_tile(state, instance->entry, object->gid, &placed.tile) ||
                    (needed_by && !tmxi_require_tileset(state, &placed.tile, needed_by)))) {
        return false;
    }
    bool inherits = !*object->class_name && placed.tile.tile;
    const char *class_name = inherits ? placed.tile.tile->class_name : object->class_name;
    if ((state->options->rules[TMXI_OBJECT_CLASS].count && is_left_out(state, class_name) &&
         by_class) ||
        (placed.tile.tileset && placed.tile.tileset->is_built_in)) {
        return true;
    }

    uint32_t unused = 0;
    return tmxi_stack_object(state, instance, &placed.over) &&
           tmxi_stack_class(state, class_name, TMXI_FOR_OBJECT, &placed.under) &&
           (is_tile ? tmxi_check_bare_ids(state, &placed.tile, TMXI_TILE_SHAPE, TMXI_MATERIAL) &&
                          tmxi_add_tile_shapes(state, &placed, &target->shapes, &unused)
                    : add_plain_object(state, &placed, &target->shapes));
}

/* With `by_class`, only if object-class names its class. */
static bool place_object(tmxi_extractor *state, const tmxi_layer *layer, const tmxi_object *object,
                         bool by_class, tmxi_cell_layer *target) {
    if (by_class && *object->class_name && is_left_out(state, object->class_name)) {
        return true;
    }
    tmxi_instance instance;
    if (!tmxi_instance_open(state->map, NULL, object, &instance, state->error)) {
        if (state->error->status != TMXC_ERROR_MEMORY) {
            tmxi_error_set(state->error, TMXI_ABOUT(TMXI_TEMPLATE_UNREADABLE),
                           "template \"%.500s\" cannot be read (%s)",
                           tmxi_path_name(object->template_path), state->error->message);
        }
        return tmxi_tolerate(state,
                             (tmxi_unreadable){.code = TMXI_TEMPLATE_UNREADABLE,
                                               .offset = object->span.start,
                                               .needed_by = class_needed_by(by_class, object),
                                               .fallback = "leave out its objects"});
    }
    size_t first = target->shapes.list.count;
    if (!add_instance(state, layer, &instance, by_class, target)) {
        return false;
    }
    if (target->shapes.list.count == first) {
        return true;
    }
    tmxi_building building = {
        .bounds = find_bounds(&state->solids->layout.lattice, &target->shapes, first),
        .object_id = object->id};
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
             (mark < 0 || place_object(state, source->layer, object, false, target));
    }
    return ok;
}

static bool place_source_objects(tmxi_extractor *state, const tmxi_source_layer *source,
                                 tmxi_cell_layer *target) {
    bool by_class = state->options->rules[TMXI_OBJECT_CLASS].count;
    bool ok = true;
    for (size_t i = 0; ok && source->why && i < source->layer->objects.count; i++) {
        const tmxi_object *object = &source->layer->objects.items[i];
        bool is_marked = false;
        ok = (state->sources->rule != TMXI_BY_ALL_MARKS ||
              tmxi_is_marked_object(state, source, object, &is_marked)) &&
             (!(is_marked || source->is_chosen) ||
              place_object(state, source->layer, object, by_class && !is_marked, target));
    }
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
