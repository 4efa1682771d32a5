#include "geometry/polygon/cover.h"

#include <stdlib.h>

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

static bool straighten(const tmxi_cell_layer *layer, const tmxi_runs *cells,
                       const tmxi_lattice *lattice, tmxi_runs *squares) {
    tmxi_grid grid = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < cells->count; i++) {
        const tmxi_run *cell = &cells->items[i];
        tmxi_cell square = tmxi_lattice_straighten(lattice, (tmxi_cell){cell->start, cell->y});
        ok = tmxi_grid_paint(&grid, square.x, square.y, 1, cell->material);
    }
    ok = ok && tmxi_grid_sort(&grid) && tmxi_grid_tagged_runs(&grid, squares);
    for (size_t i = 0, near = 0; ok && i < squares->count; i++) {
        tmxi_run *run = &squares->items[i];
        run->building = tmxi_label_at(
            &layer->cells, tmxi_lattice_unstraighten(lattice, (tmxi_cell){run->start, run->y}),
            &near);
    }
    tmxi_grid_free(&grid);
    return ok;
}

static bool cover_squares(const tmxi_cell_layer *layer, const tmxi_runs *runs,
                          const tmxi_shape_options *options, tmxi_shapes *shapes) {
    const tmxi_lattice *lattice = options->lattice;
    bool has_diamonds = lattice->kind == TMXI_DIAMOND;
    tmxi_runs squares = {0};
    tmxi_boxes boxes = {0};
    bool ok = (!has_diamonds || straighten(layer, runs, lattice, &squares)) &&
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

static tmxi_cell doubled_in_strip(const tmxi_lattice *lattice, int32_t strip, int32_t line) {
    bool is_first_half = (((int64_t)strip + line) % 2 != 0) == lattice->shifts_even;
    return (tmxi_cell){is_first_half ? strip : strip - 1, line};
}

static bool add_strip(const tmxi_cell_layer *layer, const tmxi_lattice *lattice,
                      const tmxi_run *run, size_t *near, tmxi_shapes *shapes) {
    tmxi_cell first = doubled_in_strip(lattice, run->y, run->start);
    tmxi_cell last = doubled_in_strip(lattice, run->y, run->end - 1);
    size_t top = first.x == run->y ? 5 : 0;
    size_t bottom = last.x == run->y ? 3 : 2;
    const tmxi_cell corners[] = {
        tmxi_lattice_corner_of(first, top), tmxi_lattice_corner_of(first, top + 1),
        tmxi_lattice_corner_of(last, bottom), tmxi_lattice_corner_of(last, bottom + 1)};
    tmxi_point points[4];
    for (size_t i = 0; i < 4; i++) {
        points[i] = tmxi_lattice_point(lattice, corners[lattice->has_columns ? 3 - i : i]);
    }
    uint32_t building =
        tmxi_label_at(&layer->cells, tmxi_lattice_from_doubled(lattice, first), near);
    return tmxi_shapes_add_points(shapes, whole_shape(building, run->material, (tmxi_rect){0}),
                                  points, 4);
}

static bool cover_strips(const tmxi_cell_layer *layer, const tmxi_runs *cells,
                         const tmxi_shape_options *options, tmxi_shapes *shapes) {
    tmxi_grid grid = {0};
    tmxi_runs strips = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < cells->count; i++) {
        const tmxi_run *cell = &cells->items[i];
        tmxi_cell doubled =
            tmxi_lattice_to_doubled(options->lattice, (tmxi_cell){cell->start, cell->y});
        ok = options->classes[cell->material].is_one_way ||
             (tmxi_grid_paint(&grid, doubled.y, doubled.x, 1, cell->material) &&
              tmxi_grid_paint(&grid, doubled.y, doubled.x + 1, 1, cell->material));
    }
    ok = ok && tmxi_grid_sort(&grid) && tmxi_grid_tagged_runs(&grid, &strips);
    for (size_t i = 0, near = 0; ok && i < strips.count; i++) {
        ok = add_strip(layer, options->lattice, &strips.items[i], &near, shapes);
    }
    tmxi_grid_free(&grid);
    free(strips.items);
    return ok && tmxi_join_convex(shapes, (tmxi_join_rules){0});
}

/* Each building gets strips or single cells, whichever are fewer. */
static bool cover_hexagons(const tmxi_cell_layer *layer, const tmxi_runs *cells,
                           const tmxi_shape_options *options, tmxi_shapes *shapes) {
    tmxi_shapes strips = {0};
    int64_t *saving = tmxi_allocate(layer->buildings.count, sizeof *saving);
    bool ok = saving &&
              (options->merge == TMXI_MERGE_NONE || cover_strips(layer, cells, options, &strips));
    for (size_t i = 0; ok && strips.list.count && i < cells->count; i++) {
        saving[cells->items[i].building] += !options->classes[cells->items[i].material].is_one_way;
    }
    for (size_t i = 0; ok && i < strips.list.count; i++) {
        saving[strips.list.items[i].building]--;
    }
    for (size_t i = 0; ok && i < strips.list.count; i++) {
        const tmxi_shape *strip = &strips.list.items[i];
        ok = saving[strip->building] <= 0 || tmxi_shapes_copy(shapes, &strips, strip);
    }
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

bool tmxi_cover_with_loops(const tmxi_cell_layer *layer, const tmxi_runs *runs,
                           const tmxi_shape_options *options, tmxi_shapes *loops) {
    if (options->lattice->kind != TMXI_DIAMOND) {
        return outline(runs, options, loops);
    }
    tmxi_runs squares = {0};
    bool ok =
        straighten(layer, runs, options->lattice, &squares) && outline(&squares, options, loops);
    free(squares.items);
    return ok;
}
