/* Each area is outlined, and its loops lose the corners that Box2D cannot hold. That, or rounding,
 * can make loops cross. GEOS then unites all of that building at once; if need be, on a grid so
 * coarse that no corner needs dropping, which also closes the narrow gap. If no grid helps, or GEOS
 * gives up, its parts stay filled. */
#include "geometry/polygon/chains.h"

#include "geometry/polygon/clip_error.h"
#include "geometry/polygon/cover.h"
#include "geometry/polygon/fit.h"
#include "geometry/polygon/nest.h"
#include "geometry/polygon/unite.h"

#define NOISE 1e-9 /* Pixels. */

typedef struct {
    tmxi_uniter uniter;
    tmxi_layer_shapes *result;
} chainer;

/* Box2D v3 takes no loop of three points, so the longest side gets one in its middle. */
static bool add_fourth_point(tmxi_shapes *loops, tmxi_shape *loop) {
    if (!TMXI_RESERVE(loops->corners, 4)) {
        return false;
    }
    const tmxi_corner *corners = tmxi_corners_of(loops, loop);
    size_t longest = tmxi_ring_longest_side(corners, 3);
    loop->first = loops->corners.count;
    loop->count = 4;
    loops->corners.count += 4;
    tmxi_corner *added = tmxi_corners_of(loops, loop);
    for (size_t i = 0; i < 4; i++) {
        added[i] = corners[i > longest ? i - 1 : i];
    }
    added[longest + 1].at = tmxi_quantize_point(
        tmxi_times(tmxi_plus(corners[longest].at, corners[(longest + 1) % 3].at), 0.5));
    return true;
}

/* Drops what is too small to hold. Gives whether a loop that is left has changed its course. */
static bool fit_loop(const tmxi_shapes *loops, tmxi_shape *loop, double metre,
                     tmxi_issue *slivers) {
    tmxi_corner *corners = tmxi_corners_of(loops, loop);
    size_t straight = tmxi_ring_simplify(corners, loop->count, true, NOISE);
    loop->count = tmxi_ring_simplify(corners, straight, true, TMXI_FLAT);
    if (!tmxi_fit_holds_loop(corners, loop->count, metre)) {
        loop->count = tmxi_fit(TMXI_LOOP, corners, loop->count, metre);
    }
    if (loop->is_hole) {
        loop->count = tmxi_fit_is_hairline(corners, loop->count, metre) ? 0 : loop->count;
    } else if (tmxi_ring_area(corners, loop->count) <= TMXI_FLAT * TMXI_FLAT) {
        loop->count = 0;
        tmxi_issue_note(slivers, corners->at);
    }
    return loop->count && loop->count < straight;
}

static bool check_loops(tmxi_clipper *clipper, const tmxi_shapes *loops, const tmxi_shape *first,
                        size_t count, bool *are_valid) {
    if (count == 1 && tmxi_ring_is_convex(tmxi_corners_of(loops, first), first->count)) {
        return true;
    }
    tmxi_shapes nested = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = !first[i].count || tmxi_shapes_copy(&nested, loops, &first[i]);
    }
    ok = ok && tmxi_nest_loops(&nested) && tmxi_clip_are_valid(clipper, &nested, are_valid);
    tmxi_shapes_free(&nested);
    *are_valid &= ok;
    return ok || tmxi_clipper_recover(clipper);
}

/* Fits one building's loops in place. If they then cross, it removes them all. */
static bool fit_loops(const chainer *state, tmxi_shapes *loops, tmxi_shape *first, size_t count,
                      bool *are_valid) {
    const tmxi_shape_options *options = state->uniter.options;
    tmxi_issue slivers = state->result->slivers;
    bool has_changed = false;
    for (size_t i = 0; *are_valid && i < count; i++) {
        has_changed |= !first[i].is_whole && fit_loop(loops, &first[i], options->metre, &slivers);
    }
    bool ok = !has_changed || check_loops(options->clipper, loops, first, count, are_valid);
    for (size_t i = 0; ok && i < count; i++) {
        first[i].count = *are_valid ? first[i].count : 0;
        ok = first[i].count != 3 || add_fourth_point(loops, &first[i]);
    }
    state->result->slivers = *are_valid ? slivers : state->result->slivers;
    return ok;
}

static bool unite_at_once(void *user, const tmxi_shapes *parts, const tmxi_shape *first,
                          size_t count) {
    const chainer *state = user;
    const tmxi_shape_options *options = state->uniter.options;
    const double coarse = tmxi_fit_step(options->metre);
    const double steps[] = {1 / TMXI_STEPS_PER_PIXEL, coarse, 2 * coarse, 4 * coarse};
    tmxi_shapes loops = {0};
    bool are_valid = false;
    bool ok = true;
    for (size_t i = 0; ok && !are_valid && i < TMXI_COUNT(steps); i++) {
        tmxi_shapes_clear(&loops);
        ok = tmxi_clip_union(options->clipper, parts, first, count, steps[i], &loops);
        are_valid = ok && loops.list.count > 0;
        ok = ok ? fit_loops(state, &loops, loops.list.items, loops.list.count, &are_valid)
                : tmxi_clipper_recover(options->clipper);
    }
    for (size_t i = 0; ok && !are_valid && i < count; i++) {
        ok = tmxi_shapes_copy(&state->result->shapes, parts, &first[i]);
    }
    if (ok && !are_valid) {
        tmxi_issue_note(&state->result->unchained, tmxi_corners_of(parts, first)->at);
    }
    ok = ok && (!are_valid || tmxi_shapes_copy_all(&state->result->shapes, &loops));
    tmxi_shapes_free(&loops);
    return ok;
}

static bool chain_area(void *user, const tmxi_area *area) {
    chainer *state = user;
    if (!area->shapes.list.count) {
        return tmxi_cover_with_loops(&area->runs, state->uniter.options, &state->result->shapes);
    }
    tmxi_shapes loops = {0};
    bool ok = tmxi_unite(&state->uniter, area, &loops);
    for (size_t first = 0, end = 0; ok && first < loops.list.count; first = end) {
        end = tmxi_end_of_building(&loops, first);
        tmxi_shape *own = &loops.list.items[first];
        bool are_valid = !tmxi_table_get(&state->uniter.failed, own->building);
        ok = fit_loops(state, &loops, own, end - first, &are_valid) &&
             (are_valid || tmxi_table_set(&state->uniter.failed, own->building, 1));
    }
    ok = ok && tmxi_shapes_move_all(&state->result->shapes, &loops) &&
         tmxi_redo_failed(&state->uniter, area, unite_at_once, state);
    tmxi_shapes_free(&loops);
    return ok;
}

bool tmxi_make_chains(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                      tmxi_layer_shapes *result, tmxi_area *rest) {
    chainer state = {.uniter = {.layer = layer, .options = options}, .result = result};
    bool ok = tmxi_each_area(layer, options, chain_area, &state, rest);
    tmxi_uniter_free(&state.uniter);
    return ok;
}
