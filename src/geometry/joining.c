#include "geometry/joining.h"

#include <stdlib.h>

#include "geometry/bounds_tree.h"
#include "geometry/grid/sets.h"
#include "geometry/grid/spans.h"
#include "geometry/polygon/contact.h"
#include "geometry/polygon/overlaps.h"

typedef struct tmxi_contact {
    uint32_t object, layer;
    tmxi_cell cell;
} contact;

/* ---- What touches ---- */

typedef struct {
    tmxi_joining *joining;
    tmxi_shapes figures; /* The shapes of the objects that join. */
    tmxi_bounds_tree tree;
    tmxi_shapes other; /* Scratch space for one figure. */
} finder;

static const tmxi_point unmoved = {0, 0};

static bool is_affordable(const finder *state) {
    return state->joining->work <= TMXI_MAX_WORK;
}

static bool touches(const finder *state, size_t index, tmxi_figure other) {
    tmxi_figure own = tmxi_figure_of(&state->figures, index);
    state->joining->work += (own.count + other.count) / 32;
    return tmxi_figures_touch(own, other, state->joining->by_corners);
}

static bool list_figures(finder *state) {
    const tmxi_cell_layer *objects = state->joining->objects;
    bool ok = true;
    for (size_t i = 0; ok && i < objects->shapes.list.count; i++) {
        const tmxi_shape *shape = &objects->shapes.list.items[i];
        ok = !objects->buildings.items[shape->building].joins ||
             tmxi_add_figure(&state->figures, &objects->shapes, shape, unmoved);
    }
    for (uint32_t i = 0; ok && i < state->figures.list.count; i++) {
        tmxi_bounds box =
            tmxi_figure_bounds(tmxi_figure_of(&state->figures, i), unmoved, TMXI_TOUCHING);
        ok = TMXI_PUSH(state->tree, (tmxi_tree_node){.bounds = box, .first = i});
    }
    return ok && tmxi_bounds_tree_build(&state->tree);
}

static void group_objects(const finder *state) {
    uint32_t *groups = state->joining->groups;
    const tmxi_shape *list = state->figures.list.items;
    for (size_t i = 0; is_affordable(state) && i < state->figures.list.count; i++) {
        tmxi_figure own = tmxi_figure_of(&state->figures, i);
        tmxi_tree_search search;
        tmxi_tree_search_within(&search, &state->tree, tmxi_figure_bounds(own, unmoved, 0));
        for (uint32_t other = 0; tmxi_tree_search_next(&search, &other); state->joining->work++) {
            if (other < i &&
                tmxi_sets_root(groups, list[i].building) !=
                    tmxi_sets_root(groups, list[other].building) &&
                touches(state, other, own)) {
                tmxi_sets_join(groups, list[i].building, list[other].building);
            }
        }
    }
}

/* Notes a cell if the figure in the scratch space, which belongs to it, touches an object's. */
static bool try_contact(const finder *state, size_t index, size_t layer, tmxi_cell cell) {
    contact found = {.object = state->figures.list.items[index].building,
                     .layer = (uint32_t)layer,
                     .cell = cell};
    state->joining->work++;
    return !touches(state, index, tmxi_figure_of(&state->other, 0)) ||
           TMXI_PUSH(state->joining->contacts, found);
}

static bool meet_whole_cells(finder *state, size_t number) {
    const tmxi_lattice *lattice = state->joining->lattice;
    const tmxi_cell_layer *layer = &state->joining->layers->items[number];
    bool ok = true;
    for (size_t i = 0; ok && is_affordable(state) && i < state->figures.list.count; i++) {
        tmxi_bounds box = tmxi_figure_bounds(tmxi_figure_of(&state->figures, i),
                                             tmxi_times(layer->offset, -1), 0);
        tmxi_span_search search =
            tmxi_spans_within(&layer->grid, lattice, tmxi_cells_under(lattice, box, TMXI_TOUCHING),
                              &state->joining->work);
        for (tmxi_run span; ok && is_affordable(state) && tmxi_next_span(&search, &span);) {
            tmxi_shapes_clear(&state->other);
            ok = span.material == TMXI_SHAPED ||
                 (tmxi_add_span(&state->other, lattice, span, layer->offset) &&
                  try_contact(state, i, number, (tmxi_cell){span.start, span.y}));
        }
    }
    return ok;
}

static bool meet_tile_shapes(finder *state, size_t number) {
    const tmxi_cell_layer *layer = &state->joining->layers->items[number];
    bool ok = true;
    for (size_t i = 0; ok && is_affordable(state) && i < layer->shapes.list.count; i++) {
        const tmxi_shape *shape = &layer->shapes.list.items[i];
        tmxi_tree_search search;
        tmxi_shapes_clear(&state->other);
        if (!tmxi_add_figure(&state->other, &layer->shapes, shape, layer->offset)) {
            return false;
        }
        tmxi_tree_search_within(&search, &state->tree,
                                tmxi_figure_bounds(tmxi_figure_of(&state->other, 0), unmoved, 0));
        for (uint32_t other = 0; ok && tmxi_tree_search_next(&search, &other);) {
            ok = try_contact(state, other, number, (tmxi_cell){shape->cells.x, shape->cells.y});
        }
    }
    return ok;
}

bool tmxi_joining_find(tmxi_joining *joining) {
    tmxi_cell_layers *layers = joining->layers;
    for (size_t i = 0; i < layers->count; i++) {
        for (size_t own = 0; own < layers->items[i].buildings.count; own++) {
            joining->objects =
                layers->items[i].buildings.items[own].joins ? &layers->items[i] : joining->objects;
        }
    }
    if (!joining->objects) {
        return true;
    }
    finder state = {.joining = joining};
    joining->groups = tmxi_sets_new(joining->objects->buildings.count);
    bool ok = joining->groups && list_figures(&state);
    if (ok) {
        group_objects(&state);
    }
    for (size_t i = 0; ok && i < layers->count; i++) {
        ok = layers->items[i].holds_objects || layers->items[i].is_separate ||
             (meet_whole_cells(&state, i) && meet_tile_shapes(&state, i));
    }
    tmxi_shapes_free(&state.figures);
    free(state.tree.items);
    tmxi_shapes_free(&state.other);
    return ok;
}

/* ---- What comes of it ---- */

/* Where a group of objects goes. Zero is nowhere. */
typedef struct {
    bool is_set;
    uint32_t layer, building;
} home;

/* Makes each set one building, in the place of its first. Those that have a home leave. `homes`
 * may be NULL. `numbers` gets the new place of each. */
static void unite_buildings(tmxi_cell_layer *layer, uint32_t *sets, const home *homes,
                            uint32_t *numbers) {
    tmxi_building *list = layer->buildings.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < layer->buildings.count; i++) {
        uint32_t root = tmxi_sets_root(sets, i);
        if (homes && homes[root].is_set) {
            continue;
        }
        numbers[i] = root == i ? kept++ : numbers[root];
        tmxi_building *united = &list[numbers[i]];
        if (root == i) {
            *united = list[i];
            united->joins = false;
            continue;
        }
        united->bounds = tmxi_rect_union(united->bounds, list[i].bounds);
        united->cell_count += list[i].cell_count;
        united->joins = layer->holds_objects;
        if (list[i].object_id < united->object_id) {
            united->object_id = list[i].object_id;
            united->object = list[i].object;
            united->record = list[i].record;
            united->record = list[i].record;
        }
    }
    layer->buildings.count = kept;
    for (size_t i = 0; i < layer->shapes.list.count; i++) {
        layer->shapes.list.items[i].building = numbers[layer->shapes.list.items[i].building];
    }
}

static void renumber_runs(tmxi_runs *runs, const uint32_t *numbers) {
    for (size_t i = 0; i < runs->count; i++) {
        runs->items[i].building = numbers[runs->items[i].building];
    }
}

/* The contacts from `first` to `end` are those with one layer. */
static bool settle_groups(const tmxi_joining *joining, const contact *first, const contact *end,
                          home *homes) {
    tmxi_cell_layer *layer = &joining->layers->items[first->layer];
    uint32_t *sets = tmxi_sets_new(layer->buildings.count);
    uint32_t *numbers = tmxi_allocate(layer->buildings.count, sizeof *numbers);
    bool ok = sets && numbers;
    size_t near = 0;
    for (const contact *next = first; ok && next < end; next++) {
        home *own = &homes[tmxi_sets_root(joining->groups, next->object)];
        uint32_t building = tmxi_label_at(&layer->cells, next->cell, &near);
        if (!own->is_set) {
            *own = (home){.is_set = true, .layer = next->layer, .building = building};
        } else if (own->layer == next->layer) {
            tmxi_sets_join(sets, own->building, building);
        }
    }
    if (ok) {
        unite_buildings(layer, sets, NULL, numbers);
        renumber_runs(&layer->cells, numbers);
        if (layer->whole.items != layer->cells.items) {
            renumber_runs(&layer->whole, numbers);
        }
    }
    near = 0;
    for (const contact *next = first; ok && next < end; next++) {
        home *own = &homes[tmxi_sets_root(joining->groups, next->object)];
        if (own->layer == next->layer) {
            own->building = tmxi_label_at(&layer->cells, next->cell, &near);
        }
    }
    free(sets);
    free(numbers);
    return ok;
}

static bool move_home(const tmxi_joining *joining, const home *homes) {
    tmxi_shapes *shapes = &joining->objects->shapes;
    bool ok = true;
    for (size_t i = 0; ok && i < shapes->list.count; i++) {
        tmxi_shape shape = shapes->list.items[i];
        home own = homes[tmxi_sets_root(joining->groups, shape.building)];
        if (own.is_set) {
            tmxi_cell_layer *layer = &joining->layers->items[own.layer];
            shape.building = own.building;
            ok = tmxi_shapes_copy_moved(&layer->shapes, shapes, &shape,
                                        tmxi_times(layer->offset, -1));
            shapes->list.items[i].count = 0;
        }
    }
    tmxi_shapes_compact(shapes);
    return ok;
}

bool tmxi_joining_apply(tmxi_joining *joining) {
    if (!joining->objects) {
        return true;
    }
    size_t count = joining->objects->buildings.count;
    const contact *contacts = joining->contacts.items;
    home *homes = tmxi_allocate(count, sizeof *homes);
    uint32_t *numbers = tmxi_allocate(count, sizeof *numbers);
    bool ok = homes && numbers;
    for (size_t first = 0, end = 0; ok && first < joining->contacts.count; first = end) {
        while (end < joining->contacts.count && contacts[end].layer == contacts[first].layer) {
            end++;
        }
        ok = settle_groups(joining, contacts + first, contacts + end, homes);
    }
    ok = ok && move_home(joining, homes);
    if (ok) {
        unite_buildings(joining->objects, joining->groups, homes, numbers);
    }
    free(homes);
    free(numbers);
    return ok;
}

void tmxi_joining_free(tmxi_joining *joining) {
    free(joining->groups);
    free(joining->contacts.items);
}
