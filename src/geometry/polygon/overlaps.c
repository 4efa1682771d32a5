#include "geometry/polygon/overlaps.h"

#include <stdlib.h>

tmxi_rect tmxi_cells_under(const tmxi_lattice *lattice, tmxi_bounds bounds, double margin) {
    tmxi_point low = tmxi_minus(bounds.least, (tmxi_point){margin, margin});
    tmxi_point high = tmxi_plus(bounds.most, (tmxi_point){margin, margin});
    const tmxi_point corners[] = {low, high, {low.x, high.y}, {high.x, low.y}};
    tmxi_bounds cells = TMXI_NO_BOUNDS;
    for (size_t i = 0; i < (lattice->kind == TMXI_UPRIGHT ? 2 : 4); i++) {
        tmxi_cell cell = tmxi_lattice_cell_at(lattice, corners[i]);
        tmxi_bounds_add(&cells, (tmxi_point){cell.x, cell.y});
    }
    int32_t more = tmxi_lattice_is_shifted(lattice); /* Their lines reach into each other. */
    return (tmxi_rect){(int32_t)cells.least.x - more, (int32_t)cells.least.y - more,
                       (int32_t)(cells.most.x - cells.least.x) + 1 + 2 * more,
                       (int32_t)(cells.most.y - cells.least.y) + 1 + 2 * more};
}

bool tmxi_find_overlaps(const tmxi_area *area, const tmxi_lattice *lattice, tmxi_runs *cells,
                        bool *is_everywhere) {
    enum { ROWS_A_MEMBER = 16 }; /* Beyond that, to list the cells would cost more than it saves. */
    size_t most = ROWS_A_MEMBER * (area->runs.count + area->shapes.list.count);
    tmxi_runs copy = {0};
    const tmxi_runs *whole = tmxi_runs_in_reading_order(&area->runs, &copy);
    bool ok = whole != NULL;
    *is_everywhere = false;
    for (size_t i = 0, near = 0; ok && !*is_everywhere && i < area->shapes.list.count; i++) {
        const tmxi_shape *shape = &area->shapes.list.items[i];
        tmxi_rect under = shape->cells;
        if (!tmxi_shape_is_contained(shape)) {
            under = tmxi_cells_under(
                lattice, tmxi_ring_bounds(tmxi_corners_of(&area->shapes, shape), shape->count),
                -0.5 / TMXI_STEPS_PER_PIXEL);
        } else if (!tmxi_run_near(whole, under.x, under.y, &near)) {
            continue;
        }
        *is_everywhere = cells->count + (size_t)under.height > most;
        for (int32_t row = 0; ok && !*is_everywhere && row < under.height; row++) {
            ok = TMXI_PUSH(
                *cells,
                (tmxi_run){.y = under.y + row, .start = under.x, .end = under.x + under.width});
        }
    }
    free(copy.items);
    return ok && tmxi_runs_unite(cells);
}
