#include "geometry/centres.h"

#include <stdlib.h>

/* While a row is painted, a cell has the rank of its material in its top bits. */
enum { RANK_SHIFT = 29 };

static bool add_patch(tmxi_centres *centres, tmxi_patch patch, tmxi_rect within) {
    patch.cells = tmxi_rect_common(patch.cells, within);
    if (patch.shape && centres->test_count <= (uint64_t)1 << 62) {
        centres->test_count += (uint64_t)patch.cells.width * (uint64_t)patch.cells.height;
    }
    return !patch.cells.width || TMXI_PUSH(centres->patches, patch);
}

/* An offset moves each cell onto the centre of one other. A centre that is on the edge between two
 * moved cells is in the one that is below it or to its right. */
static tmxi_cell moved(const tmxi_lattice *lattice, tmxi_cell cell, tmxi_point offset) {
    tmxi_point nudge = {TMXI_FLAT, TMXI_FLAT / 3};
    return tmxi_lattice_cell_at(
        lattice, tmxi_minus(tmxi_plus(tmxi_lattice_centre(lattice, cell), offset), nudge));
}

static bool add_runs(tmxi_centres *centres, uint32_t index, tmxi_rect within) {
    const tmxi_lattice *lattice = &centres->solids->layout.lattice;
    const tmxi_cell_layer *layer = &centres->solids->layers.items[index];
    bool is_moved = !tmxi_same_point(layer->offset, (tmxi_point){0, 0});
    bool ok = true;
    for (size_t i = 0; ok && i < layer->whole.count; i++) {
        const tmxi_run *run = &layer->whole.items[i];
        int32_t width = is_moved && tmxi_lattice_is_shifted(lattice) ? 1 : run->end - run->start;
        for (tmxi_cell from = {run->start, run->y}; ok && from.x < run->end; from.x += width) {
            tmxi_cell to = is_moved ? moved(lattice, from, layer->offset) : from;
            tmxi_patch patch = {
                .cells = {to.x, to.y, width, 1}, .layer = index, .material = run->material};
            ok = add_patch(centres, patch, within);
        }
    }
    return ok;
}

static tmxi_rect cells_around(const tmxi_lattice *lattice, tmxi_bounds box, tmxi_point offset) {
    int32_t margin = tmxi_lattice_is_shifted(lattice);
    tmxi_rect cells = {0};
    for (int i = 0; i < 4; i++) {
        tmxi_point corner = {i & 1 ? box.most.x : box.least.x, i & 2 ? box.most.y : box.least.y};
        tmxi_cell cell = tmxi_lattice_cell_at(lattice, tmxi_plus(corner, offset));
        cells = tmxi_rect_union(
            cells, (tmxi_rect){cell.x - margin, cell.y - margin, 1 + 2 * margin, 1 + 2 * margin});
    }
    return cells;
}

static bool add_shapes(tmxi_centres *centres, uint32_t index, tmxi_rect within) {
    const tmxi_cell_layer *layer = &centres->solids->layers.items[index];
    bool ok = true;
    for (size_t i = 0; ok && i < layer->shapes.list.count; i++) {
        const tmxi_shape *shape = &layer->shapes.list.items[i];
        if (shape->kind == TMXI_CONVEX || shape->kind == TMXI_CIRCLE) {
            tmxi_bounds box =
                tmxi_ring_bounds(tmxi_corners_of(&layer->shapes, shape), shape->count);
            tmxi_patch patch = {
                .cells = cells_around(&centres->solids->layout.lattice, box, layer->offset),
                .layer = index,
                .material = shape->material,
                .shape = shape};
            ok = add_patch(centres, patch, within);
        }
    }
    return ok;
}

static uint64_t top_of(const void *patch) {
    return tmxi_coordinate_key(((const tmxi_patch *)patch)->cells.y);
}

bool tmxi_centres_start(tmxi_centres *centres, tmxi_rect within) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < centres->solids->layers.count; i++) {
        ok = add_runs(centres, i, within) && add_shapes(centres, i, within);
    }
    return ok && TMXI_SORT(centres->patches, top_of);
}

static bool shape_covers(const tmxi_solids *solids, const tmxi_patch *patch, tmxi_cell cell) {
    const tmxi_cell_layer *layer = &solids->layers.items[patch->layer];
    const tmxi_corner *corners = tmxi_corners_of(&layer->shapes, patch->shape);
    tmxi_point centre =
        tmxi_minus(tmxi_lattice_centre(&solids->layout.lattice, cell), layer->offset);
    if (patch->shape->kind == TMXI_CIRCLE) {
        tmxi_point middle = tmxi_times(tmxi_plus(corners[0].at, corners[1].at), 0.5);
        return tmxi_distance(middle, centre) <= middle.x - corners[0].at.x + TMXI_FLAT;
    }
    return tmxi_ring_depth(corners, patch->shape->count, centre) >= -TMXI_FLAT;
}

tmxi_rect tmxi_centres_extent(const tmxi_centres *centres, tmxi_rect more) {
    for (size_t i = 0; i < centres->patches.count; i++) {
        const tmxi_patch *patch = &centres->patches.items[i];
        tmxi_rect cells = patch->cells;
        more = patch->shape ? more : tmxi_rect_union(more, cells);
        for (int32_t y = cells.y; patch->shape && y < cells.y + cells.height; y++) {
            for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
                if (tmxi_rect_common(more, (tmxi_rect){x, y, 1, 1}).width) {
                    x = more.x + more.width - 1; /* Those cells would add nothing. */
                } else if (shape_covers(centres->solids, patch, (tmxi_cell){x, y})) {
                    more = tmxi_rect_union(more, (tmxi_rect){x, y, 1, 1});
                }
            }
        }
    }
    return more;
}

static void paint(const tmxi_solids *solids, const tmxi_patch *patch, tmxi_rect cells,
                  uint32_t *row) {
    const tmxi_collision_class *kind = &solids->classes.items[patch->material];
    uint32_t rank = (kind->blocks      ? 4U
                     : kind->is_sensor ? 0U
                                       : 2U) +
                    solids->layers.items[patch->layer].holds_objects;
    uint32_t value = rank << RANK_SHIFT | (patch->material + 1);
    tmxi_rect part = tmxi_rect_common(patch->cells, cells);
    for (int32_t x = part.x; x < part.x + part.width; x++) {
        if (row[x - cells.x] < value &&
            (!patch->shape || shape_covers(solids, patch, (tmxi_cell){x, cells.y}))) {
            row[x - cells.x] = value;
        }
    }
}

bool tmxi_centres_row(tmxi_centres *centres, tmxi_rect cells, uint32_t *row) {
    const tmxi_patch *patches = centres->patches.items;
    for (; centres->next < centres->patches.count && patches[centres->next].cells.y <= cells.y;
         centres->next++) {
        if (!TMXI_PUSH(centres->active, patches[centres->next])) {
            return false;
        }
    }
    const tmxi_patch *active = centres->active.items;
    TMXI_FILTER(centres->active, i, active[i].cells.y + active[i].cells.height > cells.y);
    for (size_t i = 0; i < centres->active.count; i++) {
        paint(centres->solids, &active[i], cells, row);
    }
    for (int32_t x = 0; x < cells.width; x++) {
        row[x] &= ((uint32_t)1 << RANK_SHIFT) - 1;
    }
    return true;
}

void tmxi_centres_free(tmxi_centres *centres) {
    free(centres->patches.items);
    free(centres->active.items);
}
