/* A building of whole cells is traced on the lattice. One with other shapes too is covered with
 * convex shapes, which GEOS unites. */
#include "geometry/polygon/chains.h"

#include <stdlib.h>

#include "geometry/polygon/clip_error.h"
#include "geometry/polygon/cover.h"
#include "geometry/polygon/fit.h"

static bool is_chained(const tmxi_shapes *shapes, const tmxi_shape *shape,
                       const tmxi_shape_options *options) {
    return shape->kind == TMXI_CONVEX && options->classes[shape->material].blocks &&
           (shape->is_sliver || !tmxi_fit_is_too_thin(shapes, shape, options->metre));
}

/* Box2D v3 takes no loop of three points, so the longest side gets one in its middle. */
static bool add_loop(const tmxi_shapes *loops, const tmxi_shape *loop, tmxi_shapes *out) {
    if (loop->count != 3) {
        return tmxi_shapes_copy(out, loops, loop);
    }
    const tmxi_corner *corners = tmxi_corners_of(loops, loop);
    size_t longest = tmxi_ring_longest_side(corners, 3);
    tmxi_corner *added = tmxi_shapes_add(out, *loop, 4);
    if (!added) {
        return false;
    }
    for (size_t i = 0; i < 4; i++) {
        added[i] = corners[i > longest ? i - 1 : i];
    }
    added[longest + 1].at = tmxi_quantize_point(
        tmxi_times(tmxi_plus(corners[longest].at, corners[(longest + 1) % 3].at), 0.5));
    return true;
}

/* Loops that are too small to hold are dropped, an outer one with its holes. */
static void fit_loops(tmxi_shapes *loops, double metre, tmxi_issue *slivers) {
    bool has_outer = false;
    for (size_t i = 0; i < loops->list.count; i++) {
        tmxi_shape *loop = &loops->list.items[i];
        tmxi_corner *corners = tmxi_corners_of(loops, loop);
        loop->count = tmxi_fit(TMXI_LOOP, corners, loop->count, metre);
        if (!loop->is_hole) {
            has_outer = tmxi_ring_area(corners, loop->count) > TMXI_FLAT * TMXI_FLAT;
        }
        if (!has_outer && !loop->is_hole) {
            tmxi_issue_note(slivers, corners->at);
        }
        if (!has_outer || (loop->is_hole && tmxi_fit_is_hairline(corners, loop->count, metre))) {
            loop->count = 0;
        }
    }
    tmxi_shapes_compact(loops);
}

static bool outline_parts(const tmxi_shapes *parts, const tmxi_shape *first, size_t count,
                          const tmxi_shape_options *options, double step, tmxi_shapes *loops,
                          tmxi_issue *slivers, bool *are_valid) {
    tmxi_shape alone = {.kind = TMXI_LOOP,
                        .building = first->building,
                        .material = first->material,
                        .first = first->first,
                        .count = first->count};
    tmxi_shapes_clear(loops);
    if (!(count == 1 ? tmxi_shapes_copy(loops, parts, &alone)
                     : tmxi_clip_union(options->clipper, parts, first, count, step, loops))) {
        return false;
    }
    *are_valid = loops->list.count > 0;
    fit_loops(loops, options->metre, slivers);
    return count == 1 || !loops->list.count ||
           tmxi_clip_are_valid(options->clipper, loops, are_valid);
}

/* Dropping a corner that is too close to the next can make loops cross. The union is then redone on
 * a grid so coarse that no corner needs dropping, which also closes the narrow gap. If no grid
 * helps, or GEOS gives up, the parts stay filled. */
static bool unite(const tmxi_shapes *parts, const tmxi_shape *first, size_t count,
                  const tmxi_shape_options *options, tmxi_layer_shapes *result) {
    const double coarse = tmxi_fit_step(options->metre);
    const double steps[] = {1 / TMXI_STEPS_PER_PIXEL, coarse, 2 * coarse, 4 * coarse};
    tmxi_shapes loops = {0};
    tmxi_issue slivers = {0};
    bool are_valid = false;
    bool ok = true;
    for (size_t i = 0; ok && !are_valid && i < TMXI_COUNT(steps); i++) {
        slivers = result->slivers;
        ok = outline_parts(parts, first, count, options, steps[i], &loops, &slivers, &are_valid);
        if (!ok) {
            are_valid = false;
            ok = tmxi_clipper_recover(options->clipper);
        }
    }
    for (size_t i = 0; ok && i < (are_valid ? loops.list.count : count); i++) {
        ok = are_valid ? add_loop(&loops, &loops.list.items[i], &result->shapes)
                       : tmxi_shapes_copy(&result->shapes, parts, &first[i]);
    }
    if (are_valid) {
        result->slivers = slivers;
    } else if (ok) {
        tmxi_issue_note(&result->unchained, tmxi_corners_of(parts, first)->at);
    }
    tmxi_shapes_free(&loops);
    return ok;
}

static bool unite_groups(const tmxi_shapes *parts, const tmxi_shape_options *options,
                         tmxi_layer_shapes *result) {
    size_t count = parts->list.count;
    tmxi_pair *order = tmxi_allocate(count, sizeof *order);
    tmxi_shape *sorted = tmxi_allocate(count, sizeof *sorted);
    bool ok = order && sorted;
    for (size_t i = 0; ok && i < count; i++) {
        const tmxi_shape *part = &parts->list.items[i];
        order[i] = (tmxi_pair){
            (uint64_t)part->building << 32 | options->classes[part->material].filter, i};
    }
    ok = ok && tmxi_sort(order, count, UINT64_MAX);
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        for (; end < count && order[end].key == order[first].key; end++) {
            sorted[end] = parts->list.items[order[end].value];
        }
        ok = unite(parts, sorted + first, end - first, options, result);
    }
    free(order);
    free(sorted);
    return ok;
}

static bool all_block(const tmxi_runs *runs, const tmxi_collision_class *classes) {
    size_t done = 0;
    while (done < runs->count && classes[runs->items[done].material].blocks) {
        done += tmxi_runs_of(runs, runs->items[done].material).count;
    }
    return done == runs->count;
}

bool tmxi_make_chains(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                      tmxi_layer_shapes *result, tmxi_runs *runs, tmxi_shapes *shapes) {
    const tmxi_shapes *placed = &layer->shapes;
    if (!placed->list.count && all_block(&layer->whole, options->classes)) {
        return tmxi_cover_with_loops(layer, &layer->whole, options, &result->shapes);
    }
    bool *is_mixed = tmxi_allocate(layer->buildings.count, sizeof *is_mixed);
    tmxi_runs traced = {0};
    tmxi_runs covered = {0};
    bool ok = is_mixed != NULL;
    for (size_t i = 0; ok && i < placed->list.count; i++) {
        const tmxi_shape *shape = &placed->list.items[i];
        is_mixed[shape->building] |= is_chained(placed, shape, options);
    }
    for (size_t i = 0; ok && i < layer->whole.count; i++) {
        tmxi_run run = layer->whole.items[i];
        tmxi_runs *list = is_mixed[run.building] ? &covered : &traced;
        ok = TMXI_PUSH(*(options->classes[run.material].blocks ? list : runs), run);
    }
    tmxi_shape_options plain = *options;
    plain.merge = TMXI_MERGE_HORIZONTAL;
    tmxi_shapes parts = {0};
    ok = ok && tmxi_cover_with_loops(layer, &traced, options, &result->shapes) &&
         tmxi_cover_with_shapes(layer, &covered, &plain, &parts);
    for (size_t i = 0; ok && i < placed->list.count; i++) {
        const tmxi_shape *shape = &placed->list.items[i];
        ok = tmxi_shapes_copy(is_chained(placed, shape, options) ? &parts : shapes, placed, shape);
    }
    ok = ok && unite_groups(&parts, options, result);
    tmxi_shapes_free(&parts);
    free(traced.items);
    free(covered.items);
    free(is_mixed);
    return ok;
}
