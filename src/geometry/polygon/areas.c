#include "geometry/polygon/areas.h"

#include <stdlib.h>

#include "geometry/polygon/fit.h"

#define NONE UINT32_MAX

static uint32_t area_of(const tmxi_shape_options *options, uint32_t material) {
    const tmxi_collision_class *kind = &options->classes[material];
    if (options->style == TMXI_MAKES_CHAINS) {
        return kind->blocks ? kind->filter : NONE;
    }
    return kind->is_one_way ? NONE : material;
}

/* Box2D holds a thin box, but neither its outline nor a polygon that is as thin. */
static uint32_t area_of_shape(const tmxi_shape_options *options, const tmxi_shapes *shapes,
                              const tmxi_shape *shape) {
    bool is_outlined =
        shape->kind == TMXI_CONVEX &&
        (shape->is_sliver ||
         !tmxi_fit_is_too_thin(shapes, shape, options->metre, options->style == TMXI_MAKES_CHAINS));
    return is_outlined ? area_of(options, shape->material) : NONE;
}

/* Lists each shape, and the first run of each material, by area. Values from `shape_count` on stand
 * for the runs. */
static tmxi_pair *sort_members(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                               size_t *count) {
    const tmxi_shapes *shapes = &layer->shapes;
    TMXI_ARRAY(tmxi_pair) members = {0};
    bool ok = TMXI_RESERVE(members, shapes->list.count + 1);
    for (size_t i = 0; ok && i < shapes->list.count; i++) {
        members.items[members.count++] =
            (tmxi_pair){area_of_shape(options, shapes, &shapes->list.items[i]), i};
    }
    for (size_t i = 0; ok && i < layer->whole.count;) {
        uint32_t material = layer->whole.items[i].material;
        ok = TMXI_PUSH(members, (tmxi_pair){area_of(options, material), shapes->list.count + i});
        i += tmxi_runs_of(&layer->whole, material).count;
    }
    *count = members.count;
    if (ok && tmxi_sort(members.items, members.count, UINT64_MAX)) {
        return members.items;
    }
    free(members.items);
    return NULL;
}

static bool add_runs(tmxi_runs *to, tmxi_runs from) {
    bool ok = TMXI_RESERVE(*to, from.count);
    for (size_t i = 0; ok && i < from.count; i++) {
        to->items[to->count++] = from.items[i];
    }
    return ok;
}

/* The runs of one material are not copied. */
static bool visit_members(const tmxi_cell_layer *layer, const tmxi_pair *members, size_t count,
                          tmxi_area_visitor *visit, void *user) {
    size_t shape_count = layer->shapes.list.count;
    tmxi_area area = {.shapes.corners = layer->shapes.corners};
    tmxi_runs several = {0};
    bool ok = TMXI_RESERVE(area.shapes.list, count);
    for (size_t i = 0; ok && i < count; i++) {
        if (members[i].value < shape_count) {
            ok = TMXI_PUSH(area.shapes.list, layer->shapes.list.items[members[i].value]);
            continue;
        }
        area.runs = tmxi_runs_of(&layer->whole,
                                 layer->whole.items[members[i].value - shape_count].material);
        if (several.count || i + 1 < count) {
            ok = add_runs(&several, area.runs);
            area.runs = several;
        }
    }
    ok = ok && visit(user, &area);
    free(area.shapes.list.items);
    free(several.items);
    return ok;
}

static uint64_t material_of(const void *run) {
    return ((const tmxi_run *)run)->material;
}

static bool add_area(void *user, const tmxi_area *area) {
    tmxi_area *to = user;
    return add_runs(&to->runs, area->runs) && tmxi_shapes_copy_all(&to->shapes, &area->shapes);
}

bool tmxi_each_area(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                    tmxi_area_visitor *visit, void *user, tmxi_area *rest) {
    size_t count = 0;
    tmxi_pair *members = sort_members(layer, options, &count);
    bool ok = members != NULL;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && members[end].key == members[first].key) {
            end++;
        }
        bool is_rest = members[first].key == NONE;
        ok = visit_members(layer, members + first, end - first, is_rest ? add_area : visit,
                           is_rest ? rest : user);
    }
    free(members);
    return ok && TMXI_SORT(rest->runs, material_of);
}

bool tmxi_area_pick(const tmxi_area *area, const tmxi_table *buildings, tmxi_area *to) {
    bool ok = true;
    for (size_t i = 0; ok && buildings->count && i < area->runs.count; i++) {
        ok = !tmxi_table_get(buildings, area->runs.items[i].building) ||
             TMXI_PUSH(to->runs, area->runs.items[i]);
    }
    for (size_t i = 0; ok && buildings->count && i < area->shapes.list.count; i++) {
        const tmxi_shape *shape = &area->shapes.list.items[i];
        ok = !tmxi_table_get(buildings, shape->building) ||
             tmxi_shapes_copy(&to->shapes, &area->shapes, shape);
    }
    return ok;
}

void tmxi_area_free(tmxi_area *area) {
    free(area->runs.items);
    tmxi_shapes_free(&area->shapes);
    *area = (tmxi_area){0};
}
