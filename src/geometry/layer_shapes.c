#include "geometry/layer_shapes.h"

#include <stdlib.h>

#include "geometry/polygon/chains.h"
#include "geometry/polygon/cover.h"
#include "geometry/polygon/fit.h"
#include "geometry/polygon/join.h"
#include "geometry/polygon/one_way_slopes.h"
#include "geometry/polygon/polygons.h"
#include "geometry/polygon/slopes.h"

/* Fills `left` with the runs that remain when each material loses its cells in `taken`. */
static bool leave_out(const tmxi_runs *runs, tmxi_grid *taken, tmxi_runs *left) {
    tmxi_runs gone = {0};
    bool ok = tmxi_grid_sort(taken) && tmxi_grid_tagged_runs(taken, &gone);
    for (size_t done = 0; ok && done < runs->count;) {
        tmxi_runs own = tmxi_runs_of(runs, runs->items[done].material);
        tmxi_runs own_gone = tmxi_runs_of(&gone, runs->items[done].material);
        ok = tmxi_runs_uncovered(&own, &own_gone, 0, left);
        done += own.count;
    }
    free(gone.items);
    return ok;
}

static bool join_shapes(const tmxi_cell_layer *layer, const tmxi_runs *runs, tmxi_shapes *shapes,
                        const tmxi_shape_options *options, tmxi_grid *taken, tmxi_issue *unjoined) {
    tmxi_join_rules rules = {.classes = options->classes,
                             .slack = tmxi_fit_slack(options->metre),
                             .cells = &layer->cells,
                             .lattice = options->lattice};
    if (!tmxi_shapes_sort(shapes) ||
        (options->lattice->kind == TMXI_UPRIGHT &&
         !tmxi_join_slopes(layer, shapes, runs, options, taken, unjoined)) ||
        !tmxi_join_convex(shapes, rules)) {
        return false;
    }
    for (size_t i = 0; i < shapes->list.count; i++) { /* Some turn out to be boxes. */
        tmxi_shape *shape = &shapes->list.items[i];
        if (shape->kind == TMXI_CONVEX) {
            shape->count =
                tmxi_ring_simplify(tmxi_corners_of(shapes, shape), shape->count, true, TMXI_FLAT);
        }
    }
    return tmxi_join_boxes(shapes, options->classes) && tmxi_join_lines(shapes);
}

/* For all of a layer's shapes and cells. NULL when it fails. */
static tmxi_joined *join_once(const tmxi_cell_layer *layer, const tmxi_shape_options *options) {
    tmxi_joins *joins = options->joins;
    for (size_t i = 0; i < joins->layers.count; i++) {
        if (joins->layers.items[i].layer == layer) {
            return &joins->layers.items[i];
        }
    }
    if (!TMXI_PUSH(joins->layers, (tmxi_joined){.layer = layer})) {
        return NULL;
    }
    tmxi_joined *joined = &joins->layers.items[joins->layers.count - 1];
    bool ok = tmxi_shapes_copy_all(&joined->shapes, &layer->shapes) &&
              join_shapes(layer, &layer->whole, &joined->shapes, options, &joined->taken,
                          &joined->unjoined);
    return ok ? joined : NULL;
}

void tmxi_joins_free(tmxi_joins *joins) {
    for (size_t i = 0; i < joins->layers.count; i++) {
        tmxi_shapes_free(&joins->layers.items[i].shapes);
        tmxi_grid_free(&joins->layers.items[i].taken);
    }
    free(joins->layers.items);
}

static bool fill(const tmxi_cell_layer *layer, const tmxi_runs *runs, tmxi_shapes *shapes,
                 const tmxi_shape_options *options, tmxi_layer_shapes *result) {
    tmxi_grid own = {0};
    tmxi_grid *taken = &own;
    tmxi_runs left = {0};
    bool joins = shapes->list.count && options->merge != TMXI_MERGE_NONE;
    bool ok = true;
    if (joins && options->joins && runs == &layer->whole) {
        tmxi_joined *joined = join_once(layer, options);
        tmxi_shapes_clear(shapes);
        ok = joined && tmxi_shapes_copy_all(shapes, &joined->shapes);
        taken = ok ? &joined->taken : taken;
        result->unjoined = ok ? joined->unjoined : result->unjoined;
    } else if (joins) {
        ok = join_shapes(layer, runs, shapes, options, taken, &result->unjoined);
    }
    if (ok && taken->words.count) {
        ok = leave_out(runs, taken, &left);
        runs = &left;
    }
    ok = ok && tmxi_shapes_move_all(&result->shapes, shapes) &&
         (options->lattice->kind == TMXI_UPRIGHT
              ? tmxi_merge(runs, options->classes, layer->buildings.count, options->merge,
                           &result->boxes)
              : tmxi_cover_with_shapes(layer, runs, options, &result->shapes));
    tmxi_grid_free(&own);
    free(left.items);
    return ok;
}

/* Whole cells stay exact, and loops were fitted when they were made. */
static void finish(tmxi_layer_shapes *result, size_t first, double metre) {
    for (size_t i = first; i < result->shapes.list.count; i++) {
        tmxi_shape *shape = &result->shapes.list.items[i];
        tmxi_corner *corners = tmxi_corners_of(&result->shapes, shape);
        if (shape->kind != TMXI_LOOP) {
            shape->count = shape->is_whole
                               ? tmxi_ring_simplify(corners, shape->count, true, TMXI_FLAT)
                               : tmxi_fit(shape->kind, corners, shape->count, metre);
        }
        if (!shape->count && !shape->is_sliver) {
            tmxi_issue_note(&result->slivers, corners->at);
        } else if (shape->kind != TMXI_LINE) {
            tmxi_ring_start_at_top(corners, shape->count);
        }
    }
}

bool tmxi_layer_shapes_make(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                            tmxi_layer_shapes *result) {
    tmxi_area rest = {0};
    bool makes_boxes = options->style == TMXI_MAKES_BOXES;
    bool makes_chains = options->style == TMXI_MAKES_CHAINS;
    bool ok = makes_boxes    ? tmxi_shapes_copy_all(&rest.shapes, &layer->shapes)
              : makes_chains ? tmxi_make_chains(layer, options, result, &rest)
                             : tmxi_make_polygons(layer, options, result, &rest);
    size_t finished = makes_chains ? 0 : result->shapes.list.count;
    tmxi_shape_options as_boxes = *options;
    as_boxes.style = TMXI_MAKES_BOXES;
    ok = ok && (makes_boxes || tmxi_chain_one_way_slopes(&rest.shapes, options->classes)) &&
         fill(layer, makes_boxes ? &layer->whole : &rest.runs, &rest.shapes, &as_boxes, result);
    tmxi_area_free(&rest);
    if (ok) {
        finish(result, finished, options->metre);
    }
    return ok && tmxi_shapes_sort(&result->shapes);
}

void tmxi_layer_shapes_free(tmxi_layer_shapes *result) {
    free(result->boxes.items);
    tmxi_shapes_free(&result->shapes);
    *result = (tmxi_layer_shapes){0};
}
