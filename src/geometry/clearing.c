/* Cells that line up are subtracted as bits. Any other area first takes the whole cells that it
 * covers, and turns those that it only reaches into shapes, which are then cut like all others. */
#include "geometry/clearing.h"

#include <stdlib.h>

#include "geometry/grid/spans.h"
#include "geometry/polygon/contact.h"
#include "geometry/polygon/overlaps.h"
#include "geometry/polygon/subtract.h"

typedef struct tmxi_clear_cells {
    tmxi_floor floor;
    tmxi_grid grid;
} clear_cells;

typedef struct {
    tmxi_clearing *clearing;
    const tmxi_lattice *lattice;
    tmxi_floor floor;
    tmxi_point back; /* From the screen to the layer. */
    tmxi_grid *grid;
    tmxi_grid covered, reached;
} cutter;

static const tmxi_point unmoved = {0, 0};

bool tmxi_clearing_add(tmxi_clearing *clearing, tmxi_floor floor, tmxi_grid *grid,
                       const tmxi_shapes *shapes) {
    bool ok = true;
    size_t before = clearing->areas.list.count + clearing->cells.count;
    for (size_t i = 0; ok && i < shapes->list.count; i++) {
        tmxi_shape shape = shapes->list.items[i];
        shape.building = floor.storey;
        ok = shape.kind == TMXI_LINE ||
             tmxi_add_figure(&clearing->areas, shapes, &shape, floor.offset);
    }
    if (ok && grid) {
        TMXI_FILTER(grid->words, i, grid->words.items[i].tag != TMXI_SHAPED);
        if (grid->words.count && (ok = TMXI_PUSH(clearing->cells, (clear_cells){floor, *grid}))) {
            *grid = (tmxi_grid){0};
        }
    }
    if (clearing->areas.list.count + clearing->cells.count > before &&
        floor.storey > clearing->top) {
        clearing->top = floor.storey;
    }
    return ok;
}

bool tmxi_clearing_close(tmxi_clearing *clearing) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < clearing->areas.list.count; i++) {
        tmxi_bounds box = tmxi_figure_bounds(tmxi_figure_of(&clearing->areas, i), unmoved, 0);
        ok = TMXI_PUSH(clearing->tree, (tmxi_tree_node){.bounds = box, .first = i});
    }
    return ok && tmxi_bounds_tree_build(&clearing->tree);
}

static bool is_affordable(const cutter *state) {
    return state->clearing->work <= TMXI_MAX_WORK;
}

static bool yields(const cutter *state, uint32_t tag) {
    return tag != TMXI_SHAPED &&
           (!state->floor.storey || state->clearing->solids->classes.items[tag].blocks);
}

static void drop_last(tmxi_shapes *figures) {
    figures->corners.count = figures->list.items[--figures->list.count].first;
}

/* ---- Whole cells ---- */

/* The area is the one figure in the scratch space. */
static bool sort_span(cutter *state, tmxi_run span) {
    tmxi_shapes *figures = &state->clearing->figures;
    if (!tmxi_add_span(figures, state->lattice, span, unmoved)) {
        return false;
    }
    bool overlaps = tmxi_area_overlaps(tmxi_figure_of(figures, 0), tmxi_figure_of(figures, 1));
    bool holds =
        overlaps && tmxi_area_holds(tmxi_figure_of(figures, 0), tmxi_figure_of(figures, 1));
    int32_t length = span.end - span.start;
    drop_last(figures);
    state->clearing->work++;
    if (!overlaps) {
        return true;
    }
    if (holds || length == 1) {
        return tmxi_grid_paint(holds ? &state->covered : &state->reached, span.start, span.y,
                               length, 0);
    }
    tmxi_run rest = span;
    span.end = rest.start = span.start + length / 2;
    return sort_span(state, span) && sort_span(state, rest);
}

static bool sort_cells(cutter *state) {
    tmxi_bounds box = tmxi_figure_bounds(tmxi_figure_of(&state->clearing->figures, 0), unmoved, 0);
    tmxi_span_search search =
        tmxi_spans_within(state->grid, state->lattice, tmxi_cells_under(state->lattice, box, 0),
                          &state->clearing->work);
    bool ok = true;
    for (tmxi_run span; ok && is_affordable(state) && tmxi_next_span(&search, &span);) {
        ok = !yields(state, span.material) || sort_span(state, span);
    }
    tmxi_shapes_clear(&state->clearing->figures);
    return ok;
}

static bool sort_by_shifted_cells(cutter *state, const clear_cells *cells) {
    const tmxi_rect all = {-TMXI_MAX_COORDINATE, -TMXI_MAX_COORDINATE, 2 * TMXI_MAX_COORDINATE + 1,
                           2 * TMXI_MAX_COORDINATE + 1};
    tmxi_span_search search =
        tmxi_spans_within(&cells->grid, state->lattice, all, &state->clearing->work);
    bool ok = true;
    for (tmxi_run span; ok && is_affordable(state) && tmxi_next_span(&search, &span);) {
        ok = tmxi_add_span(&state->clearing->figures, state->lattice, span,
                           tmxi_plus(cells->floor.offset, state->back)) &&
             sort_cells(state);
    }
    return ok;
}

static bool add_cells(const cutter *state, tmxi_word word, tmxi_shapes *shapes) {
    for (; word.bits; word.bits &= word.bits - 1) {
        tmxi_cell cell = {tmxi_key_x(word.key + tmxi_lowest_bit(word.bits)), tmxi_key_y(word.key)};
        tmxi_run span = {.y = cell.y, .start = cell.x, .end = cell.x + 1, .material = word.tag};
        if (!tmxi_add_span(shapes, state->lattice, span, unmoved)) {
            return false;
        }
        shapes->list.items[shapes->list.count - 1].cells = (tmxi_rect){cell.x, cell.y, 1, 1};
        shapes->list.items[shapes->list.count - 1].is_in_cell = true;
    }
    return true;
}

/* Takes the cells of a sorted grid. With `shapes`, it adds a shape there for each. */
static bool take_cells(const cutter *state, const tmxi_grid *mask, tmxi_shapes *shapes) {
    bool ok = true;
    state->clearing->work += mask->words.count ? state->grid->words.count / 16 : 0;
    for (size_t i = 0, near = 0;
         ok && mask->words.count && is_affordable(state) && i < state->grid->words.count; i++) {
        tmxi_word taken = state->grid->words.items[i];
        taken.bits &=
            yields(state, taken.tag) ? tmxi_grid_bits_at(mask, taken.key, TMXI_ANY_TAG, &near) : 0;
        state->grid->words.items[i].bits &= ~taken.bits;
        ok = !shapes || add_cells(state, taken, shapes);
    }
    return ok;
}

static bool cut_cells(cutter *state, tmxi_shapes *shapes) {
    tmxi_clearing *clearing = state->clearing;
    bool ok = true;
    for (size_t i = 0; ok && i < clearing->cells.count; i++) {
        const clear_cells *cells = &clearing->cells.items[i];
        if (cells->floor.storey > state->floor.storey) {
            ok = tmxi_same_point(cells->floor.offset, state->floor.offset)
                     ? take_cells(state, &cells->grid, NULL)
                     : sort_by_shifted_cells(state, cells);
        }
    }
    for (size_t i = 0; ok && is_affordable(state) && i < clearing->areas.list.count; i++) {
        const tmxi_shape *area = &clearing->areas.list.items[i];
        ok = area->building <= state->floor.storey ||
             (tmxi_add_figure(&clearing->figures, &clearing->areas, area, state->back) &&
              sort_cells(state));
    }
    ok = ok && tmxi_grid_normalize(&state->covered) && tmxi_grid_normalize(&state->reached) &&
         take_cells(state, &state->covered, NULL) && take_cells(state, &state->reached, shapes);
    TMXI_FILTER(state->grid->words, i, state->grid->words.items[i].bits);
    return ok;
}

/* ---- Shapes ---- */

/* A line may also run between two areas, and in neither. */
static void keep_if_in_the_way(const cutter *state) {
    tmxi_shapes *figures = &state->clearing->figures;
    tmxi_figure own = tmxi_figure_of(figures, 0);
    tmxi_figure area = tmxi_figure_of(figures, figures->list.count - 1);
    state->clearing->work += 1 + own.count / 8;
    if (!(own.is_line ? tmxi_figures_touch(area, own, true) : tmxi_area_overlaps(area, own))) {
        drop_last(figures);
    }
}

/* Adds to the scratch space the areas that reach into the one figure that is there. */
static bool gather_areas(const cutter *state) {
    tmxi_clearing *clearing = state->clearing;
    tmxi_shapes *figures = &clearing->figures;
    tmxi_tree_search areas;
    tmxi_figure own = tmxi_figure_of(figures, 0);
    tmxi_tree_search_within(&areas, &clearing->tree,
                            tmxi_figure_bounds(own, state->floor.offset, TMXI_TOUCHING));
    bool ok = true;
    for (uint32_t i = 0; ok && is_affordable(state) && tmxi_tree_search_next(&areas, &i);) {
        const tmxi_shape *area = &clearing->areas.list.items[i];
        clearing->work++;
        if (area->building > state->floor.storey &&
            (ok = tmxi_add_figure(figures, &clearing->areas, area, state->back))) {
            keep_if_in_the_way(state);
        }
    }
    for (size_t i = 0; ok && i < clearing->cells.count; i++) {
        const clear_cells *cells = &clearing->cells.items[i];
        if (cells->floor.storey <= state->floor.storey) {
            continue;
        }
        tmxi_point shift = tmxi_plus(cells->floor.offset, state->back);
        tmxi_bounds box = tmxi_figure_bounds(tmxi_figure_of(figures, 0), tmxi_times(shift, -1), 0);
        tmxi_rect under = tmxi_cells_under(state->lattice, box, own.is_line ? TMXI_TOUCHING : 0);
        tmxi_span_search spans =
            tmxi_spans_within(&cells->grid, state->lattice, under, &clearing->work);
        for (tmxi_run span; ok && is_affordable(state) && tmxi_next_span(&spans, &span);) {
            if ((ok = tmxi_add_span(figures, state->lattice, span, shift))) {
                keep_if_in_the_way(state);
            }
        }
    }
    return ok;
}

static bool cut_shapes(const cutter *state, tmxi_shapes *shapes, size_t first) {
    tmxi_clearing *clearing = state->clearing;
    tmxi_shapes *figures = &clearing->figures;
    tmxi_shapes left = {0};
    bool ok = true;
    for (size_t i = first; ok && is_affordable(state) && i < shapes->list.count; i++) {
        const tmxi_shape *shape = &shapes->list.items[i];
        ok = (!yields(state, shape->material) ||
              (tmxi_add_figure(figures, shapes, shape, unmoved) && gather_areas(state))) &&
             (figures->list.count > 1 ? tmxi_subtract(clearing->clipper, figures, clearing->metre,
                                                      &clearing->work, &left)
                                      : tmxi_shapes_copy(&left, shapes, shape));
        tmxi_shapes_clear(figures);
    }
    while (shapes->list.count > first) {
        drop_last(shapes);
    }
    ok = ok && tmxi_shapes_copy_all(shapes, &left);
    tmxi_shapes_free(&left);
    return ok;
}

bool tmxi_clearing_cut(tmxi_clearing *clearing, tmxi_floor floor, tmxi_grid *grid,
                       tmxi_shapes *shapes, size_t first) {
    if (floor.storey >= clearing->top) {
        return true;
    }
    cutter state = {.clearing = clearing,
                    .lattice = &clearing->solids->layout.lattice,
                    .floor = floor,
                    .back = tmxi_times(floor.offset, -1),
                    .grid = grid};
    bool ok = !grid || cut_cells(&state, shapes);
    tmxi_grid_free(&state.covered);
    tmxi_grid_free(&state.reached);
    return ok &&
           (shapes->list.count == first || (cut_shapes(&state, shapes, first) &&
                                            (!grid || tmxi_tag_shaped_cells(grid, shapes, first))));
}

void tmxi_clearing_free(tmxi_clearing *clearing) {
    for (size_t i = 0; i < clearing->cells.count; i++) {
        tmxi_grid_free(&clearing->cells.items[i].grid);
    }
    free(clearing->cells.items);
    tmxi_shapes_free(&clearing->areas);
    free(clearing->tree.items);
    tmxi_shapes_free(&clearing->figures);
}
