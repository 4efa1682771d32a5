/* Each straight piece of boundary is a directed edge with the solid side on its right. Sorting the
 * edges by start and by end pairs each with its successor, with no search. Where two cells touch at
 * a corner, the path continues around the same cell; when it reaches such a corner a second time,
 * the part in between may be split off as a loop of its own. */
#include "geometry/polygon/outline.h"

#include <stdlib.h>

#define NONE UINT32_MAX

typedef struct {
    tmxi_cell from, to;
    uint32_t building, material;
} edge;

typedef TMXI_ARRAY(edge) edges;

static bool add_edge(edges *list, const tmxi_run *run, tmxi_cell from, tmxi_cell to) {
    edge item = {.from = from, .to = to, .building = run->building, .material = run->material};
    return list->count < NONE && TMXI_PUSH(*list, item);
}

static bool add_horizontal_edges(const tmxi_runs *runs, bool tops, edges *list) {
    tmxi_runs exposed = {0};
    bool ok = tmxi_runs_uncovered(runs, runs, tops ? -1 : 1, &exposed);
    for (size_t i = 0; ok && i < exposed.count; i++) {
        const tmxi_run *run = &exposed.items[i];
        tmxi_cell left = {run->start, run->y + !tops};
        tmxi_cell right = {run->end, run->y + !tops};
        ok = add_edge(list, run, tops ? left : right, tops ? right : left);
    }
    free(exposed.items);
    return ok;
}

/* A run's side extends that of the run above if they are flush. `sides` records each run's edge. */
static bool add_vertical_edges(const tmxi_runs *all, bool lefts, uint32_t *sides, edges *list) {
    const tmxi_run *runs = all->items;
    for (size_t i = 0, above = 0; i < all->count; i++) {
        const tmxi_run *run = &runs[i];
        int32_t x = lefts ? run->start : run->end;
        sides[i] = NONE;
        if (lefts ? i && run[-1].y == run->y && run[-1].end == x
                  : i + 1 < all->count && run[1].y == run->y && run[1].start == x) {
            continue;
        }
        while (runs[above].y < run->y - 1 ||
               (runs[above].y == run->y - 1 && (lefts ? runs[above].start : runs[above].end) < x)) {
            above++;
        }
        tmxi_cell top = {x, run->y};
        tmxi_cell bottom = {x, run->y + 1};
        if (runs[above].y < run->y && (lefts ? runs[above].start : runs[above].end) == x &&
            runs[above].material == run->material && sides[above] != NONE) {
            sides[i] = sides[above];
            *(lefts ? &list->items[sides[i]].from : &list->items[sides[i]].to) = bottom;
        } else if (add_edge(list, run, lefts ? bottom : top, lefts ? top : bottom)) {
            sides[i] = (uint32_t)list->count - 1;
        } else {
            return false;
        }
    }
    return true;
}

static bool add_square_edges(const tmxi_runs *runs, edges *list) {
    uint32_t *sides = tmxi_allocate(runs->count, sizeof *sides);
    bool ok = sides && TMXI_RESERVE(*list, 4) && add_horizontal_edges(runs, true, list) &&
              add_horizontal_edges(runs, false, list) &&
              add_vertical_edges(runs, true, sides, list) &&
              add_vertical_edges(runs, false, sides, list);
    free(sides);
    return ok;
}

static bool add_hexagon_edges(const tmxi_runs *runs, const tmxi_lattice *lattice, edges *list) {
    size_t near[TMXI_MOST_NEIGHBOURS] = {0};
    for (size_t i = 0; i < runs->count; i++) {
        const tmxi_run *run = &runs->items[i];
        tmxi_cell cell = {run->start, run->y};
        tmxi_cell spot = tmxi_lattice_to_doubled(lattice, cell);
        tmxi_cell around[TMXI_MOST_NEIGHBOURS];
        for (size_t side = tmxi_lattice_neighbours(lattice, cell, false, around); side--;) {
            if (!tmxi_run_near(runs, around[side].x, around[side].y, &near[side]) &&
                !add_edge(list, run, tmxi_lattice_corner_of(spot, side),
                          tmxi_lattice_corner_of(spot, side + 1))) {
                return false;
            }
        }
    }
    return true;
}

typedef struct {
    const tmxi_lattice *lattice;
    const edge *edges; /* In the reading order of their starts. */
    size_t count;
    uint32_t *next;       /* NONE once the edge is on a path. */
    uint32_t *path_index; /* An edge's index in `path`, or NONE. */
    uint32_t *path;
    bool splits;
    tmxi_shapes *loops;
} edge_graph;

static uint64_t start_of(const void *item) {
    return tmxi_cell_key(((const edge *)item)->from.x, ((const edge *)item)->from.y);
}

static tmxi_point direction_of(const edge *item) {
    return (tmxi_point){(double)item->to.x - item->from.x, (double)item->to.y - item->from.y};
}

/* The other edge that starts where this one does, or NONE. */
static uint32_t other_edge_from(const edge_graph *state, size_t index) {
    uint64_t start = start_of(&state->edges[index]);
    if (index && start_of(&state->edges[index - 1]) == start) {
        return (uint32_t)index - 1;
    }
    bool has_next = index + 1 < state->count && start_of(&state->edges[index + 1]) == start;
    return has_next ? (uint32_t)index + 1 : NONE;
}

static bool link_edges(const edge_graph *state) {
    tmxi_pair *ends = tmxi_allocate(state->count, sizeof *ends);
    for (size_t i = 0; ends && i < state->count; i++) {
        ends[i] = (tmxi_pair){tmxi_cell_key(state->edges[i].to.x, state->edges[i].to.y), i};
    }
    bool ok = ends && tmxi_sort(ends, state->count, UINT64_MAX);
    for (size_t i = 0; ok && i < state->count; i++) {
        uint32_t other = other_edge_from(state, i);
        bool turns_away = other != NONE && tmxi_cross(direction_of(&state->edges[ends[i].value]),
                                                      direction_of(&state->edges[i])) < 0;
        state->next[ends[i].value] = turns_away ? other : (uint32_t)i;
        state->path_index[i] = NONE;
    }
    free(ends);
    return ok;
}

static bool add_loop(const edge_graph *state, const uint32_t *path, size_t count) {
    const tmxi_lattice *lattice = state->lattice;
    const edge *first = &state->edges[path[0]];
    tmxi_shape model = {.kind = TMXI_LOOP,
                        .building = first->building,
                        .material = first->material,
                        .is_whole = true};
    tmxi_corner *corners = tmxi_shapes_add(state->loops, model, count);
    if (!corners) {
        return false;
    }
    bool has_hexagons = lattice->kind == TMXI_HEXAGON;
    for (size_t i = 0; i < count; i++) {
        const edge *item = &state->edges[path[i]];
        corners[i].at = has_hexagons
                            ? tmxi_lattice_point(lattice, item->from)
                            : tmxi_apply(&lattice->plane, (tmxi_point){item->from.x, item->from.y});
        corners[i].material = item->material;
        state->path_index[path[i]] = NONE;
    }
    if (has_hexagons ? lattice->has_columns : tmxi_determinant(&lattice->plane) < 0) {
        tmxi_ring_reverse(corners, count, true);
    }
    tmxi_shape *loop = &state->loops->list.items[state->loops->list.count - 1];
    loop->is_hole = tmxi_ring_area(corners, count) < 0;
    if (has_hexagons) { /* With a tip of 0 they are rectangles, whose edges may be collinear. */
        loop->count = tmxi_ring_simplify(corners, count, true, TMXI_FLAT);
    }
    return true;
}

static bool trace_from(const edge_graph *state, uint32_t index) {
    uint32_t size = 0;
    while (state->next[index] != NONE) {
        uint32_t other = state->splits ? other_edge_from(state, index) : NONE;
        uint32_t earlier = other == NONE ? NONE : state->path_index[other];
        if (earlier != NONE) {
            if (!add_loop(state, state->path + earlier, size - earlier)) {
                return false;
            }
            size = earlier;
        }
        state->path_index[index] = size;
        state->path[size++] = index;
        uint32_t next = state->next[index];
        state->next[index] = NONE;
        index = next;
    }
    return !size || add_loop(state, state->path, size);
}

bool tmxi_outline(const tmxi_runs *runs, const tmxi_lattice *lattice, bool splits,
                  tmxi_shapes *loops) {
    edges list = {0};
    bool ok = (lattice->kind == TMXI_HEXAGON ? add_hexagon_edges(runs, lattice, &list)
                                             : add_square_edges(runs, &list)) &&
              TMXI_SORT(list, start_of);
    uint32_t *numbers = ok ? tmxi_allocate(list.count, 3 * sizeof *numbers) : NULL;
    ok = numbers && TMXI_RESERVE(loops->corners, list.count);
    if (ok) {
        edge_graph state = {.lattice = lattice,
                            .edges = list.items,
                            .count = list.count,
                            .next = numbers,
                            .path_index = numbers + list.count,
                            .path = numbers + 2 * list.count,
                            .splits = splits,
                            .loops = loops};
        ok = link_edges(&state);
        for (uint32_t i = 0; ok && i < list.count; i++) {
            ok = trace_from(&state, i);
        }
    }
    free(numbers);
    free(list.items);
    return ok;
}
