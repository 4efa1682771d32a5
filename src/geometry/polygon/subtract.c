#include "geometry/polygon/subtract.h"

#include <stdlib.h>

#include "geometry/grid/grid.h"
#include "geometry/polygon/contact.h"
#include "geometry/polygon/convex.h"
#include "geometry/rects/merge.h"

static uint64_t number_key(const void *number) {
    return tmxi_number_key(*(const double *)number);
}

/* ---- Boxes. Their sides make an uneven grid, whose cells are merged as any others are. ---- */

typedef TMXI_ARRAY(double) grid_lines;

static tmxi_bounds box_of(const tmxi_shapes *figures, size_t index) {
    return tmxi_ring_bounds(tmxi_figure_of(figures, index).corners, 4);
}

/* The first and last are the sides of the first box. Lines that touch are one. */
static bool list_lines(const tmxi_shapes *figures, bool are_rows, grid_lines *lines) {
    if (!TMXI_RESERVE(*lines, 2 * figures->list.count)) {
        return false;
    }
    for (size_t i = 0; i < figures->list.count; i++) {
        tmxi_bounds box = box_of(figures, i);
        lines->items[lines->count++] = are_rows ? box.least.y : box.least.x;
        lines->items[lines->count++] = are_rows ? box.most.y : box.most.x;
    }
    double least = lines->items[0];
    double most = lines->items[1];
    if (!TMXI_SORT(*lines, number_key)) {
        return false;
    }
    size_t kept = 1;
    lines->items[0] = least;
    for (size_t i = 1; i < lines->count && lines->items[i] < most - TMXI_TOUCHING; i++) {
        if (lines->items[i] > lines->items[kept - 1] + TMXI_TOUCHING) {
            lines->items[kept++] = lines->items[i];
        }
    }
    lines->items[kept] = most;
    lines->count = kept + 1;
    return true;
}

/* The line that stands for a side. */
static int32_t line_at(const grid_lines *lines, double side) {
    size_t at = 0;
    TMXI_BISECT(at, lines->count - 1, middle, lines->items[middle] + TMXI_TOUCHING < side);
    return (int32_t)at;
}

static bool paint_boxes(const tmxi_shapes *figures, const grid_lines *columns,
                        const grid_lines *rows, uint64_t *work, tmxi_grid *grid) {
    bool ok = true;
    for (size_t i = 0; ok && i < figures->list.count; i++) {
        tmxi_bounds box = box_of(figures, i);
        int32_t left = line_at(columns, box.least.x);
        int32_t width = line_at(columns, box.most.x) - left;
        int32_t top = line_at(rows, box.least.y);
        int32_t bottom = line_at(rows, box.most.y);
        *work += (uint64_t)(bottom - top) * (uint64_t)(width / 64 + 1);
        for (int32_t y = top; ok && *work <= TMXI_MAX_WORK && y < bottom; y++) {
            ok = tmxi_grid_paint(grid, left, y, width, i ? TMXI_ERASED : 0);
        }
    }
    return ok && tmxi_grid_normalize(grid);
}

static bool subtract_boxes(const tmxi_shapes *figures, uint64_t *work, tmxi_shapes *left) {
    static const tmxi_collision_class plain = {.blocks = true};
    grid_lines columns = {0};
    grid_lines rows = {0};
    tmxi_grid grid = {0};
    tmxi_runs runs = {0};
    tmxi_boxes boxes = {0};
    bool ok = list_lines(figures, false, &columns) && list_lines(figures, true, &rows) &&
              paint_boxes(figures, &columns, &rows, work, &grid) && tmxi_grid_runs(&grid, &runs) &&
              tmxi_merge(&runs, &plain, 1, TMXI_MERGE_HORIZONTAL, &boxes);
    for (size_t i = 0; ok && i < boxes.count; i++) {
        tmxi_rect cells = boxes.items[i].cells;
        tmxi_point least = {columns.items[cells.x], rows.items[cells.y]};
        tmxi_point most = {columns.items[cells.x + cells.width],
                           rows.items[cells.y + cells.height]};
        const tmxi_point corners[] = {least, {most.x, least.y}, most, {least.x, most.y}};
        ok = tmxi_shapes_add_points(left, figures->list.items[0], corners, 4);
    }
    free(columns.items);
    free(rows.items);
    tmxi_grid_free(&grid);
    free(runs.items);
    free(boxes.items);
    return ok;
}

/* ---- Lines ---- */

typedef struct {
    const tmxi_shapes *figures;
    tmxi_shapes *left;
    TMXI_ARRAY(tmxi_point) points; /* Of the part in hand. */
    TMXI_ARRAY(tmxi_stretch) gaps; /* Of the segment in hand. */
} line_cutter;

static bool end_part(line_cutter *state) {
    size_t count = state->points.count;
    state->points.count = 0;
    return !count || tmxi_shapes_add_points(state->left, state->figures->list.items[0],
                                            state->points.items, count);
}

static bool extend_part(line_cutter *state, tmxi_point from, tmxi_point to, tmxi_stretch kept) {
    tmxi_point way = tmxi_minus(to, from);
    return (kept.to - kept.from) * tmxi_distance(from, to) <= TMXI_TOUCHING ||
           ((state->points.count ||
             TMXI_PUSH(state->points, tmxi_plus(from, tmxi_times(way, kept.from)))) &&
            TMXI_PUSH(state->points, tmxi_plus(from, tmxi_times(way, kept.to))));
}

/* What runs along the rim of the areas stays, but not what runs between two of them. So the segment
 * is cut where there is an area a little to either side of it. */
static bool find_gaps(line_cutter *state, tmxi_point from, tmxi_point to, double side) {
    tmxi_point way = tmxi_minus(to, from);
    tmxi_point aside =
        tmxi_times((tmxi_point){-way.y, way.x}, side / fmax(tmxi_distance(from, to), TMXI_FLAT));
    size_t first = state->gaps.count;
    bool ok = true;
    for (size_t i = 1; ok && i < state->figures->list.count; i++) {
        tmxi_stretch gap = tmxi_stretch_in(tmxi_figure_of(state->figures, i), 0,
                                           tmxi_plus(from, aside), tmxi_plus(to, aside));
        ok = gap.from >= gap.to || TMXI_PUSH(state->gaps, gap);
    }
    return ok && (state->gaps.count == first ||
                  tmxi_sort_by(state->gaps.items + first, state->gaps.count - first,
                               sizeof(tmxi_stretch), number_key));
}

static bool cut_segment(line_cutter *state, tmxi_point from, tmxi_point to) {
    state->gaps.count = 0;
    bool ok = find_gaps(state, from, to, TMXI_TOUCHING);
    size_t middle = state->gaps.count;
    ok = ok && find_gaps(state, from, to, -TMXI_TOUCHING);
    const tmxi_stretch *gaps = state->gaps.items;
    double done = 0;
    for (size_t one = 0, other = middle; ok && one < middle && other < state->gaps.count;) {
        tmxi_stretch both = {fmax(gaps[one].from, gaps[other].from),
                             fmin(gaps[one].to, gaps[other].to)};
        if (both.from < both.to) {
            ok = extend_part(state, from, to, (tmxi_stretch){done, both.from}) && end_part(state);
            done = fmax(done, both.to);
        }
        ++*(gaps[one].to < gaps[other].to ? &one : &other);
    }
    return ok && extend_part(state, from, to, (tmxi_stretch){done, 1});
}

static bool subtract_from_line(const tmxi_shapes *figures, uint64_t *work, tmxi_shapes *left) {
    line_cutter state = {.figures = figures, .left = left};
    tmxi_figure line = tmxi_figure_of(figures, 0);
    bool ok = true;
    *work += (uint64_t)line.count * figures->list.count;
    for (size_t i = 1; ok && *work <= TMXI_MAX_WORK && i < line.count; i++) {
        ok = cut_segment(&state, line.corners[i - 1].at, line.corners[i].at);
    }
    ok = ok && end_part(&state);
    free(state.points.items);
    free(state.gaps.items);
    return ok;
}

/* ---- All else ---- */

static bool subtract_areas(tmxi_clipper *clipper, const tmxi_shapes *figures, double metre,
                           uint64_t *work, tmxi_shapes *left) {
    enum { WORK_A_CORNER = 25 }; /* And the triangulation takes time by the square of them. */
    uint64_t corners = figures->corners.count;
    if ((*work += corners * WORK_A_CORNER + corners * corners / 100) > TMXI_MAX_WORK) {
        return true;
    }
    tmxi_shapes loops = {0};
    tmxi_shapes pieces = {0};
    bool ok = tmxi_clip_difference(clipper, figures, &loops) &&
              tmxi_convex_shapes(clipper, &loops, metre, &pieces);
    for (size_t i = 0; ok && i < pieces.list.count; i++) {
        tmxi_shape piece = figures->list.items[0];
        piece.first = pieces.list.items[i].first;
        piece.count = pieces.list.items[i].count;
        ok = tmxi_shapes_copy(left, &pieces, &piece);
    }
    tmxi_shapes_free(&loops);
    tmxi_shapes_free(&pieces);
    return ok;
}

bool tmxi_subtract(tmxi_clipper *clipper, const tmxi_shapes *figures, double metre, uint64_t *work,
                   tmxi_shapes *left) {
    if (figures->list.items[0].kind == TMXI_LINE) {
        return subtract_from_line(figures, work, left);
    }
    bool are_boxes = true;
    for (size_t i = 0; i < figures->list.count; i++) {
        if (i && tmxi_area_holds(tmxi_figure_of(figures, i), tmxi_figure_of(figures, 0))) {
            return true;
        }
        are_boxes &= tmxi_shape_is_box(figures, &figures->list.items[i]);
    }
    return are_boxes ? subtract_boxes(figures, work, left)
                     : subtract_areas(clipper, figures, metre, work, left);
}
