#include "geometry/polygon/polygons.h"

#include "geometry/partition/partition.h"
#include "geometry/polygon/cancel.h"
#include "geometry/polygon/clip_error.h"
#include "geometry/polygon/fit.h"
#include "geometry/polygon/necks.h"
#include "geometry/polygon/unite.h"

typedef struct {
    tmxi_uniter uniter;
    tmxi_partitioner partitioner;
    tmxi_shapes smooth; /* One building's loops, without the details that Box2D cannot hold. */
    tmxi_layer_shapes *result;
    tmxi_area *rest;
    tmxi_table uncut; /* Buildings of the area in hand. */
    tmxi_affine to_cells;
    double cell_area;
} cutter;

static void measure_cell(cutter *state, const tmxi_lattice *lattice) {
    tmxi_corner cell[TMXI_MOST_CELL_CORNERS];
    size_t count = tmxi_cell_ring(lattice, cell);
    state->cell_area = tmxi_ring_area(cell, count);
    state->to_cells = tmxi_inverse(lattice->plane);
    state->partitioner.grain = HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        double side = tmxi_distance(cell[i].at, cell[(i + 1) % count].at);
        state->partitioner.grain =
            fmin(state->partitioner.grain, fmin(side, state->cell_area / side));
    }
}

/* The rectangle of cells that a piece is, or all 0. */
static tmxi_rect cells_of(const cutter *state, const tmxi_corner *corners, size_t count) {
    const tmxi_lattice *lattice = state->uniter.options->lattice;
    double area = tmxi_ring_area(corners, count) / state->cell_area;
    if (tmxi_lattice_is_shifted(lattice)) {
        if (fabs(area - 1) > 1e-9) {
            return (tmxi_rect){0};
        }
        tmxi_bounds box = tmxi_ring_bounds(corners, count);
        tmxi_cell cell =
            tmxi_lattice_cell_at(lattice, tmxi_times(tmxi_plus(box.least, box.most), 0.5));
        tmxi_point points[TMXI_MOST_CELL_CORNERS];
        bool is_cell = true;
        for (size_t i = tmxi_lattice_outline(lattice, cell, points); is_cell && i--;) {
            is_cell = tmxi_ring_depth(corners, count, points[i]) >= -TMXI_FLAT;
        }
        return is_cell ? (tmxi_rect){cell.x, cell.y, 1, 1} : (tmxi_rect){0};
    }
    tmxi_bounds box = TMXI_NO_BOUNDS;
    bool is_aligned = count == 4;
    for (size_t i = 0; is_aligned && i < count; i++) {
        tmxi_point at = tmxi_apply(&state->to_cells, corners[i].at);
        tmxi_point whole = {floor(at.x + 0.5), floor(at.y + 0.5)};
        is_aligned = fabs(at.x - whole.x) + fabs(at.y - whole.y) < 1e-6 &&
                     fabs(whole.x) <= TMXI_MAX_COORDINATE && fabs(whole.y) <= TMXI_MAX_COORDINATE;
        tmxi_bounds_add(&box, whole);
    }
    tmxi_point size = tmxi_minus(box.most, box.least);
    return is_aligned && area > size.x * size.y - 0.25
               ? (tmxi_rect){(int32_t)box.least.x, (int32_t)box.least.y, (int32_t)size.x,
                             (int32_t)size.y}
               : (tmxi_rect){0};
}

/* Fills state->smooth. With `is_rough`, only corners in a straight line are dropped. */
static bool smooth_loops(cutter *state, const tmxi_shapes *loops, const tmxi_shape *first,
                         size_t count, bool is_rough, tmxi_issue *slivers) {
    double metre = state->partitioner.metre;
    tmxi_shapes *smooth = &state->smooth;
    tmxi_shapes_clear(smooth);
    for (size_t i = 0; i < count; i++) {
        if (!tmxi_shapes_copy(smooth, loops, &first[i])) {
            return false;
        }
        tmxi_shape *loop = &smooth->list.items[i];
        tmxi_corner *corners = tmxi_corners_of(smooth, loop);
        if (loop->is_whole) {
            continue;
        }
        loop->count = is_rough ? tmxi_ring_simplify(corners, loop->count, true, TMXI_FLAT)
                               : tmxi_fit_outline(corners, loop->count, metre);
        if (loop->count < 3 ||
            (loop->is_hole && tmxi_fit_is_hairline(corners, loop->count, metre))) {
            loop->count = 0;
        }
        if (!loop->count && !loop->is_hole) {
            tmxi_issue_note(slivers, corners->at);
        }
    }
    tmxi_shapes_compact(smooth);
    return true;
}

/* Replaces the pieces from `first` on, if fewer are unfit once their necks are pinched shut. */
static bool pinch_necks(cutter *state, size_t first, tmxi_partition_result *made) {
    tmxi_shapes *pieces = &state->result->shapes;
    tmxi_shapes loops = {0};
    tmxi_shapes others = {0};
    tmxi_issue slivers = {0};
    tmxi_partition_result again = {0};
    const tmxi_shapes *smooth = &state->smooth;
    bool ok =
        tmxi_pinch_necks(smooth, pieces, first, tmxi_fit_gap(state->partitioner.metre),
                         state->uniter.options->lattice, &loops) &&
        smooth_loops(state, &loops, loops.list.items, loops.list.count, false, &slivers) &&
        (!smooth->list.count || tmxi_partition(&state->partitioner, smooth, smooth->list.items,
                                               smooth->list.count, &others, &again));
    if (ok && again.is_sound && again.unfit + slivers.count < made->unfit) {
        *made = again;
        pieces->list.count = first;
        ok = tmxi_shapes_copy_all(pieces, &others);
        if (slivers.count) {
            tmxi_issue_note(&state->result->slivers, slivers.place);
        }
    }
    tmxi_shapes_free(&loops);
    tmxi_shapes_free(&others);
    return ok;
}

/* Where a shape nearly touches another, to drop a corner may make their loops cross. */
static bool cut_shapes(cutter *state, const tmxi_shapes *loops, const tmxi_shape *first,
                       size_t count, tmxi_partition_result *made) {
    const tmxi_shapes *smooth = &state->smooth;
    size_t first_piece = state->result->shapes.list.count;
    bool ok = true;
    for (int is_rough = 0; ok && !made->is_sound && is_rough < 2; is_rough++) {
        tmxi_issue slivers = state->result->slivers;
        ok = smooth_loops(state, loops, first, count, is_rough, &slivers);
        made->is_sound = !smooth->list.count;
        ok = ok &&
             (made->is_sound || tmxi_partition(&state->partitioner, smooth, smooth->list.items,
                                               smooth->list.count, &state->result->shapes, made));
        state->result->slivers = made->is_sound ? slivers : state->result->slivers;
    }
    return ok && (!made->unfit || pinch_necks(state, first_piece, made));
}

static void finish_piece(const cutter *state, tmxi_shape *piece, bool may_be_unfit) {
    tmxi_corner *corners = tmxi_corners_of(&state->result->shapes, piece);
    if (may_be_unfit) {
        piece->count = tmxi_fit(TMXI_CONVEX, corners, piece->count, state->partitioner.metre);
    }
    if (!piece->count) {
        tmxi_issue_note(&state->result->slivers, corners->at);
        return;
    }
    tmxi_ring_start_at_top(corners, piece->count);
    if (!state->uniter.layer->holds_objects) {
        piece->cells = cells_of(state, corners, piece->count);
        piece->is_whole = piece->cells.width > 0;
    }
}

static bool leave_uncut(cutter *state, const tmxi_shapes *shapes, const tmxi_shape *shape) {
    tmxi_issue_note(&state->result->uncut, tmxi_corners_of(shapes, shape)->at);
    return tmxi_table_set(&state->uncut, shape->building, 1);
}

/* Whole cells are never altered, so they stay boxes if a piece of them is too thin. */
static bool cut_building(cutter *state, const tmxi_shapes *loops, const tmxi_shape *first,
                         size_t count, bool *is_sound) {
    tmxi_shapes *pieces = &state->result->shapes;
    size_t first_piece = pieces->list.count;
    bool is_whole = true;
    for (size_t i = 0; i < count; i++) {
        is_whole &= first[i].is_whole;
    }
    tmxi_partition_result made = {0};
    if (!(is_whole ? tmxi_partition(&state->partitioner, loops, first, count, pieces, &made)
                   : cut_shapes(state, loops, first, count, &made))) {
        return false;
    }
    *is_sound = is_whole || made.is_sound;
    if (is_whole && (made.unfit || !made.is_sound)) {
        pieces->list.count = first_piece;
        return leave_uncut(state, loops, first);
    }
    for (size_t i = first_piece; i < pieces->list.count; i++) {
        finish_piece(state, &pieces->list.items[i], made.unfit > 0);
    }
    return true;
}

/* Where a corner all but lies on a slanted side, rounding may make their loops cross. A union on a
 * coarser grid makes them touch. */
static bool cut_coarsely(void *user, const tmxi_shapes *parts, const tmxi_shape *first,
                         size_t count) {
    cutter *state = user;
    const tmxi_shape_options *options = state->uniter.options;
    tmxi_shapes united = {0};
    tmxi_shapes loops = {0};
    bool is_sound = false;
    bool ok = tmxi_clip_union(options->clipper, parts, first, count,
                              tmxi_fit_step(options->metre) / 4, &united)
                  ? !united.list.count ||
                        (tmxi_cancel_edges(&united, united.list.items, united.list.count,
                                           options->lattice, false, &loops) &&
                         cut_building(state, &loops, loops.list.items, loops.list.count, &is_sound))
                  : tmxi_clipper_recover(options->clipper);
    tmxi_shapes_free(&united);
    tmxi_shapes_free(&loops);
    return ok && (is_sound || leave_uncut(state, parts, first));
}

static bool cut_area(void *user, const tmxi_area *area) {
    cutter *state = user;
    tmxi_table *failed = &state->uniter.failed;
    tmxi_shapes loops = {0};
    bool ok = tmxi_unite(&state->uniter, area, &loops);
    for (size_t first = 0, end = 0; ok && first < loops.list.count; first = end) {
        end = tmxi_end_of_building(&loops, first);
        const tmxi_shape *own = &loops.list.items[first];
        bool is_sound = false;
        ok = tmxi_table_get(failed, own->building) ||
             (cut_building(state, &loops, own, end - first, &is_sound) &&
              (is_sound || tmxi_table_set(failed, own->building, 1)));
    }
    tmxi_shapes_free(&loops);
    ok = ok && tmxi_redo_failed(&state->uniter, area, cut_coarsely, state) &&
         tmxi_area_pick(area, &state->uncut, state->rest);
    tmxi_table_free(&state->uncut);
    return ok;
}

bool tmxi_make_polygons(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                        tmxi_layer_shapes *result, tmxi_area *rest) {
    cutter state = {.uniter = {.layer = layer, .options = options},
                    .partitioner = {.metre = options->metre},
                    .result = result,
                    .rest = rest};
    measure_cell(&state, options->lattice);
    bool ok = tmxi_each_area(layer, options, cut_area, &state, rest);
    tmxi_uniter_free(&state.uniter);
    tmxi_partitioner_free(&state.partitioner);
    tmxi_shapes_free(&state.smooth);
    return ok;
}
