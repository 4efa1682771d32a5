/* All that must be linked anew is gathered in a pool: rings that overlap nothing, as loops, and the
 * convex shapes that may overlap. Loops of whole cells that come near no shape are final. */
#include "geometry/polygon/unite.h"

#include <stdlib.h>

#include "geometry/polygon/cancel.h"
#include "geometry/polygon/clip_error.h"
#include "geometry/polygon/cover.h"
#include "geometry/polygon/overlaps.h"

typedef struct {
    tmxi_runs cells;
    bool is_everywhere;
} overlaps;

static bool give_up(tmxi_uniter *state, uint32_t building) {
    return tmxi_clipper_recover(state->options->clipper) &&
           tmxi_table_set(&state->failed, building, 1);
}

static bool cover_with_parts(const tmxi_uniter *state, const tmxi_runs *runs, tmxi_shapes *parts) {
    tmxi_shape_options plain = *state->options;
    plain.merge = TMXI_MERGE_HORIZONTAL;
    return !runs->count || tmxi_cover_with_shapes(state->layer, runs, &plain, parts);
}

/* Traces the whole cells that are clear of overlaps, and pools the others. */
static bool take_cells(tmxi_uniter *state, const tmxi_runs *runs, const overlaps *near,
                       tmxi_shapes *loops) {
    if (!near->cells.count && !near->is_everywhere) {
        return tmxi_cover_with_loops(runs, state->options, loops);
    }
    tmxi_runs clear = {0};
    tmxi_runs others = {0};
    bool ok = true;
    for (size_t done = 0; ok && done < runs->count;) {
        tmxi_runs own = tmxi_runs_of(runs, runs->items[done].material);
        ok = near->is_everywhere || tmxi_runs_uncovered(&own, &near->cells, 0, &clear);
        tmxi_runs own_clear = tmxi_runs_of(&clear, own.items->material);
        ok = ok && tmxi_runs_uncovered(&own, &own_clear, 0, &others);
        done += own.count;
    }
    ok = ok && tmxi_cover_with_loops(&clear, state->options, loops) &&
         cover_with_parts(state, &others, &state->pool);
    free(clear.items);
    free(others.items);
    return ok;
}

static uint64_t cell_of(const void *shape) {
    return tmxi_cell_key(((const tmxi_shape *)shape)->cells.x,
                         ((const tmxi_shape *)shape)->cells.y);
}

static bool pool_cell(tmxi_uniter *state, const tmxi_shapes *shapes, const tmxi_shape *parts,
                      size_t count) {
    if (count == 1) {
        tmxi_shape ring = *parts;
        ring.kind = TMXI_LOOP;
        return tmxi_shapes_copy(&state->pool, shapes, &ring);
    }
    tmxi_point origin =
        tmxi_lattice_top_left(state->options->lattice, (tmxi_cell){parts->cells.x, parts->cells.y});
    return tmxi_unite_tile(&state->tiles, state->options->clipper, shapes, parts, count, origin,
                           &state->pool) ||
           give_up(state, parts->building);
}

/* Pools the shapes, and adds their cells to those of the overlaps. */
static bool take_shapes(tmxi_uniter *state, const tmxi_shapes *shapes, overlaps *near) {
    TMXI_ARRAY(tmxi_shape) apart = {0};
    bool ok = TMXI_RESERVE(apart, shapes->list.count);
    for (size_t i = 0, hint = 0; ok && i < shapes->list.count; i++) {
        const tmxi_shape *shape = &shapes->list.items[i];
        if (near->is_everywhere || !tmxi_shape_is_contained(shape) ||
            tmxi_run_near(&near->cells, shape->cells.x, shape->cells.y, &hint)) {
            ok = tmxi_shapes_copy(&state->pool, shapes, shape);
        } else {
            apart.items[apart.count++] = *shape;
        }
    }
    ok = ok && TMXI_SORT(apart, cell_of) && TMXI_RESERVE(state->pool.list, apart.count);
    for (size_t first = 0, end = 1; ok && first < apart.count; first = end++) {
        const tmxi_shape *shape = &apart.items[first];
        while (end < apart.count && cell_of(&apart.items[end]) == cell_of(shape)) {
            end++;
        }
        tmxi_run cell = {.y = shape->cells.y, .start = shape->cells.x, .end = shape->cells.x + 1};
        ok = pool_cell(state, shapes, shape, end - first) && TMXI_PUSH(near->cells, cell);
    }
    free(apart.items);
    return ok && tmxi_runs_unite(&near->cells);
}

static bool has_cell_in(const tmxi_runs *runs, tmxi_rect cells) {
    for (size_t at = tmxi_runs_before(runs, cells.x, cells.y);
         at < runs->count && runs->items[at].y < cells.y + cells.height;) {
        const tmxi_run *run = &runs->items[at];
        if (run->end > cells.x && run->start < cells.x + cells.width) {
            return true;
        }
        at = tmxi_runs_before(runs, cells.x, run->y + (run->end > cells.x));
    }
    return false;
}

/* Moves to the pool the loops that may touch what is there of their building. */
static bool pool_loops(tmxi_uniter *state, const tmxi_runs *shaped, tmxi_shapes *loops) {
    tmxi_table buildings = {0};
    tmxi_bounds all = TMXI_NO_BOUNDS;
    bool ok = true;
    for (size_t i = 0; ok && i < state->pool.list.count; i++) {
        ok = tmxi_table_set(&buildings, state->pool.list.items[i].building, 1);
    }
    for (size_t i = 0; i < state->pool.corners.count; i++) {
        tmxi_bounds_add(&all, state->pool.corners.items[i].at);
    }
    for (size_t i = 0; ok && i < loops->list.count; i++) {
        tmxi_shape *loop = &loops->list.items[i];
        tmxi_bounds box = tmxi_ring_bounds(tmxi_corners_of(loops, loop), loop->count);
        if (box.least.x <= all.most.x + TMXI_FLAT && box.most.x >= all.least.x - TMXI_FLAT &&
            box.least.y <= all.most.y + TMXI_FLAT && box.most.y >= all.least.y - TMXI_FLAT &&
            tmxi_table_get(&buildings, loop->building) &&
            has_cell_in(shaped, tmxi_cells_under(state->options->lattice, box, TMXI_FLAT))) {
            ok = tmxi_shapes_copy(&state->pool, loops, loop);
            loop->count = 0;
        }
    }
    tmxi_table_free(&buildings);
    tmxi_shapes_compact(loops);
    return ok;
}

/* `members` are one building's in the pool, the convex ones first. */
static bool link_building(tmxi_uniter *state, const tmxi_shape *members, size_t count,
                          tmxi_shapes *loops) {
    const tmxi_shape_options *options = state->options;
    if (count == 1) {
        tmxi_shape alone = {.kind = TMXI_LOOP,
                            .building = members->building,
                            .material = members->material,
                            .first = members->first,
                            .count = members->count};
        return tmxi_shapes_copy(loops, &state->pool, &alone);
    }
    size_t convex = 0;
    while (convex < count && members[convex].kind == TMXI_CONVEX) {
        convex++;
    }
    bool splits = options->style != TMXI_MAKES_POLYGONS;
    if (convex <= 1) {
        return tmxi_cancel_edges(&state->pool, members, count, options->lattice, splits, loops);
    }
    tmxi_shapes *rings = &state->rings;
    tmxi_shapes_clear(rings);
    if (!tmxi_clip_union(options->clipper, &state->pool, members, convex, 1 / TMXI_STEPS_PER_PIXEL,
                         rings)) {
        return give_up(state, members->building);
    }
    bool ok = true;
    for (size_t i = convex; ok && i < count; i++) {
        ok = tmxi_shapes_copy(rings, &state->pool, &members[i]);
    }
    return ok &&
           (!rings->list.count || tmxi_cancel_edges(rings, rings->list.items, rings->list.count,
                                                    options->lattice, splits, loops));
}

static uint64_t building_and_kind(const void *item) {
    const tmxi_shape *shape = item;
    return (uint64_t)shape->building << 1 | (shape->kind != TMXI_CONVEX);
}

bool tmxi_unite(tmxi_uniter *state, const tmxi_area *area, tmxi_shapes *loops) {
    tmxi_shapes *pool = &state->pool;
    overlaps near = {.is_everywhere = state->layer->holds_objects};
    tmxi_table_free(&state->failed);
    bool ok =
        (!area->shapes.list.count || near.is_everywhere ||
         tmxi_find_overlaps(area, state->options->lattice, &near.cells, &near.is_everywhere)) &&
        take_cells(state, &area->runs, &near, loops) && take_shapes(state, &area->shapes, &near) &&
        (!pool->list.count || pool_loops(state, &near.cells, loops)) &&
        TMXI_SORT(pool->list, building_and_kind);
    free(near.cells.items);
    for (size_t first = 0, end = 0; ok && first < pool->list.count; first = end) {
        end = tmxi_end_of_building(pool, first);
        ok = link_building(state, pool->list.items + first, end - first, loops);
    }
    tmxi_shapes_free(pool); /* The caller has use for the memory. */
    return ok && TMXI_SORT(loops->list, tmxi_building_key);
}

bool tmxi_redo_failed(const tmxi_uniter *state, const tmxi_area *area, tmxi_redo *redo,
                      void *user) {
    tmxi_area failed = {0};
    tmxi_shapes parts = {0};
    bool ok = tmxi_area_pick(area, &state->failed, &failed) &&
              cover_with_parts(state, &failed.runs, &parts) &&
              tmxi_shapes_copy_all(&parts, &failed.shapes) &&
              TMXI_SORT(parts.list, tmxi_building_key);
    for (size_t first = 0, end = 0; ok && first < parts.list.count; first = end) {
        end = tmxi_end_of_building(&parts, first);
        ok = redo(user, &parts, parts.list.items + first, end - first);
    }
    tmxi_area_free(&failed);
    tmxi_shapes_free(&parts);
    return ok;
}

void tmxi_uniter_free(tmxi_uniter *state) {
    tmxi_table_free(&state->failed);
    tmxi_tile_unions_free(&state->tiles);
    tmxi_shapes_free(&state->rings);
}
