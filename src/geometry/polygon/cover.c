#include "geometry/polygon/cover.h"

#include <stdlib.h>

#include "geometry/grid/gather.h"
#include "geometry/polygon/join.h"
#include "geometry/polygon/outline.h"

static tmxi_shape whole_shape(uint32_t building, uint32_t material, tmxi_rect cells) {
    return (tmxi_shape){.kind = TMXI_CONVEX,
                        .building = building,
                        .material = material,
                        .cells = cells,
                        .is_whole = true};
}

/* ---- Squares, and diamonds, which merge alike in isometric rows and columns ---- */

static bool straighten(const tmxi_runs *cells, const tmxi_lattice *lattice, tmxi_runs *squares) {
    tmxi_gatherer gatherer = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < cells->count; i++) {
        const tmxi_run *cell = &cells->items[i];
        tmxi_cell square = tmxi_lattice_straighten(lattice, (tmxi_cell){cell->start, cell->y});
        ok = tmxi_gather(&gatherer, square.x, square.y, cell);
    }
    ok = ok && tmxi_gather_finish(&gatherer);
    *squares = gatherer.runs;
    return ok;
}

static bool cover_squares(const tmxi_cell_layer *layer, const tmxi_runs *runs,
                          const tmxi_shape_options *options, tmxi_shapes *shapes) {
    const tmxi_lattice *lattice = options->lattice;
    bool has_diamonds = lattice->kind == TMXI_DIAMOND;
    tmxi_runs squares = {0};
    tmxi_boxes boxes = {0};
    bool ok = (!has_diamonds || straighten(runs, lattice, &squares)) &&
              tmxi_merge(has_diamonds ? &squares : runs, options->classes, layer->buildings.count,
                         options->merge, &boxes);
    for (size_t i = 0; ok && i < boxes.count; i++) {
        const tmxi_box *box = &boxes.items[i];
        tmxi_rect cells = box->cells;
        if (has_diamonds) { /* Merged diamonds are no rectangle of the map's own cells. */
            tmxi_cell cell = tmxi_lattice_unstraighten(lattice, (tmxi_cell){cells.x, cells.y});
            cells = cells.width == 1 && cells.height == 1 ? (tmxi_rect){cell.x, cell.y, 1, 1}
                                                          : (tmxi_rect){0};
        }
        ok = tmxi_shapes_add_squares(shapes, whole_shape(box->building, box->material, cells),
                                     &lattice->plane, box->cells);
    }
    free(squares.items);
    free(boxes.items);
    return ok;
}

/* ---- No two hexagons are convex together. But cut each in half from tip to tip, and the halves
 * line up in strips across the lines, in which any run is a trapezium. ---- */

#define TAKEN UINT32_MAX /* The building of a strip that has joined another. */

static tmxi_cell doubled_in_strip(const tmxi_lattice *lattice, int32_t strip, int32_t line) {
    bool is_first_half = (((int64_t)strip + line) % 2 != 0) == lattice->shifts_even;
    return (tmxi_cell){is_first_half ? strip : strip - 1, line};
}

/* Whether a run has a mirror image in the next strip, with which it shares the tips of both its
 * ends. `next` is a search hint, and is left at that one. */
static bool has_other_half(const tmxi_lattice *lattice, const tmxi_runs *strips,
                           const tmxi_run *run, size_t *next) {
    while (*next < strips->count &&
           (strips->items[*next].material < run->material ||
            (strips->items[*next].material == run->material &&
             tmxi_run_ends_before(&strips->items[*next], run->start, run->y + 1)))) {
        ++*next;
    }
    const tmxi_run *other = *next < strips->count ? &strips->items[*next] : NULL;
    return other && other->material == run->material && other->y == run->y + 1 &&
           other->start == run->start && other->end == run->end &&
           doubled_in_strip(lattice, run->y, run->start).x == run->y &&
           doubled_in_strip(lattice, run->y, run->end - 1).x == run->y;
}

/* Two halves make one long hexagon. */
static bool add_strip(const tmxi_lattice *lattice, const tmxi_box *strip, tmxi_shapes *shapes) {
    tmxi_rect at = strip->cells;
    bool is_double = at.height == 2;
    tmxi_cell first = doubled_in_strip(lattice, at.y, at.x);
    tmxi_cell last = doubled_in_strip(lattice, at.y, at.x + at.width - 1);
    size_t top = first.x == at.y ? 5 : 0;
    size_t bottom = last.x == at.y && !is_double ? 3 : 2;
    size_t half = is_double ? 3 : 2;
    tmxi_point points[TMXI_MOST_CELL_CORNERS];
    for (size_t i = 0; i < 2 * half; i++) {
        points[lattice->has_columns ? 2 * half - 1 - i : i] =
            tmxi_lattice_point(lattice, i < half ? tmxi_lattice_corner_of(first, top + i)
                                                 : tmxi_lattice_corner_of(last, bottom + i - half));
    }
    return tmxi_shapes_add_points(
        shapes, whole_shape(strip->building, strip->material, (tmxi_rect){0}), points, 2 * half);
}

static uint64_t line_key(const void *box) {
    return tmxi_coordinate_key(((const tmxi_box *)box)->cells.x);
}

/* Fills `joined` with the runs, in which a run and its other half are one box of height 2. */
static bool join_halves(const tmxi_lattice *lattice, tmxi_runs *strips, tmxi_boxes *joined) {
    bool ok = TMXI_RESERVE(*joined, strips->count);
    for (size_t i = 0, next = 0; ok && i < strips->count; i++) {
        const tmxi_run *run = &strips->items[i];
        if (run->building == TAKEN) {
            continue;
        }
        bool is_double = lattice->tip > 0 && has_other_half(lattice, strips, run, &next);
        if (is_double) {
            strips->items[next].building = TAKEN;
        }
        joined->items[joined->count++] =
            (tmxi_box){.cells = {run->start, run->y, run->end - run->start, 1 + is_double},
                       .building = run->building,
                       .material = run->material};
    }
    return ok;
}

static bool cover_strips(const tmxi_runs *cells, const tmxi_shape_options *options,
                         tmxi_shapes *shapes) {
    const tmxi_lattice *lattice = options->lattice;
    tmxi_gatherer halves = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < cells->count; i++) {
        const tmxi_run *cell = &cells->items[i];
        tmxi_cell doubled = tmxi_lattice_to_doubled(lattice, (tmxi_cell){cell->start, cell->y});
        ok = options->classes[cell->material].is_one_way ||
             (tmxi_gather(&halves, doubled.y, doubled.x, cell) &&
              tmxi_gather(&halves, doubled.y, doubled.x + 1, cell));
    }
    tmxi_boxes strips = {0};
    ok = ok && tmxi_gather_finish(&halves) && join_halves(lattice, &halves.runs, &strips);
    free(halves.runs.items);
    /* Later steps go down the screen, and are faster if the corners lie in that order. */
    ok = ok && (lattice->has_columns || lattice->tip == 0 || TMXI_SORT(strips, line_key));
    for (size_t i = 0; ok && i < strips.count; i++) {
        ok = add_strip(lattice, &strips.items[i], shapes);
    }
    free(strips.items);
    /* Hexagons without tips are bricks, whose strips can go on joining sideways. */
    return ok && (lattice->tip > 0 || tmxi_join_convex(shapes, (tmxi_join_rules){0}));
}

/* Each building gets strips or single cells, whichever are fewer. */
static bool cover_hexagons(const tmxi_cell_layer *layer, const tmxi_runs *cells,
                           const tmxi_shape_options *options, tmxi_shapes *shapes) {
    tmxi_shapes strips = {0};
    int64_t *saving = tmxi_allocate(layer->buildings.count, sizeof *saving);
    bool ok =
        saving && (options->merge == TMXI_MERGE_NONE || cover_strips(cells, options, &strips));
    for (size_t i = 0; ok && strips.list.count && i < cells->count; i++) {
        saving[cells->items[i].building] += !options->classes[cells->items[i].material].is_one_way;
    }
    for (size_t i = 0; ok && i < strips.list.count; i++) {
        saving[strips.list.items[i].building]--;
    }
    for (size_t i = 0; ok && i < strips.list.count; i++) {
        tmxi_shape *strip = &strips.list.items[i];
        strip->count = saving[strip->building] > 0 ? strip->count : 0;
    }
    ok = ok && tmxi_shapes_move_all(shapes, &strips);
    for (size_t i = 0; ok && i < cells->count; i++) {
        const tmxi_run *cell = &cells->items[i];
        if (saving[cell->building] <= 0 || options->classes[cell->material].is_one_way) {
            tmxi_point points[TMXI_MOST_CELL_CORNERS];
            size_t count =
                tmxi_lattice_outline(options->lattice, (tmxi_cell){cell->start, cell->y}, points);
            tmxi_rect own = {cell->start, cell->y, 1, 1};
            ok = tmxi_shapes_add_points(shapes, whole_shape(cell->building, cell->material, own),
                                        points, count);
        }
    }
    free(saving);
    tmxi_shapes_free(&strips);
    return ok;
}

bool tmxi_cover_with_shapes(const tmxi_cell_layer *layer, const tmxi_runs *runs,
                            const tmxi_shape_options *options, tmxi_shapes *shapes) {
    return options->lattice->kind == TMXI_HEXAGON ? cover_hexagons(layer, runs, options, shapes)
                                                  : cover_squares(layer, runs, options, shapes);
}

/* ---- Loops ---- */

static bool outline(const tmxi_runs *runs, const tmxi_shape_options *options, tmxi_shapes *loops) {
    tmxi_runs copy = {0};
    const tmxi_runs *sorted = tmxi_runs_in_reading_order(runs, &copy);
    bool ok = sorted &&
              tmxi_outline(sorted, options->lattice, options->style != TMXI_MAKES_POLYGONS, loops);
    free(copy.items);
    return ok;
}

bool tmxi_cover_with_loops(const tmxi_runs *runs, const tmxi_shape_options *options,
                           tmxi_shapes *loops) {
    if (options->lattice->kind != TMXI_DIAMOND) {
        return outline(runs, options, loops);
    }
    tmxi_runs squares = {0};
    bool ok = straighten(runs, options->lattice, &squares) && outline(&squares, options, loops);
    free(squares.items);
    return ok;
}
