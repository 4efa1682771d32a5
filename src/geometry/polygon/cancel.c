/* The corners are sorted along the lines of each direction that a cell's sides have. A walk along
 * each line counts the edges that run forward, less those that run back, and keeps what is left
 * from one corner to the next. All other edges stay as they are. */
#include "geometry/polygon/cancel.h"

#include <stdlib.h>

#include "base/compiler.h"

#define NONE UINT32_MAX

/* Pixels. A corner that was put on a slanted border may be this far off it. */
#define ROUNDING (2 / TMXI_STEPS_PER_PIXEL)

/* How an edge lies on the lines that are being walked. Forward is in reading order. */
typedef enum { ACROSS, FORWARD, BACKWARD, DONE } course;

typedef struct {
    tmxi_point at;
    uint32_t next;   /* On its ring. */
    uint32_t vertex; /* Equal corners share one. They are numbered in reading order. */
    uint32_t in_material, out_material; /* Of its two edges, */
    uint8_t in, out;                    /* and their courses. */
} corner_state;

typedef struct {
    uint32_t from, to, material;
    uint32_t sibling; /* Another edge from its vertex that has no predecessor yet, or NONE. */
    uint32_t next;    /* NONE once it is on a path. */
} edge;

typedef struct {
    tmxi_point at;
    uint32_t first_edge;
    uint32_t path_index; /* Of the edge by which the path leaves it, or NONE. */
} vertex;

typedef struct {
    size_t count;
    corner_state *states;
    tmxi_pair *order; /* The corners, in reading order. */
    TMXI_ARRAY(vertex) vertices;
    TMXI_ARRAY(edge) edges;
} canceller;

static void list_corners(const canceller *state, const tmxi_shapes *shapes, const tmxi_shape *rings,
                         size_t count) {
    uint32_t first = 0;
    for (size_t r = 0; r < count; first += (uint32_t)rings[r++].count) {
        const tmxi_corner *corners = tmxi_corners_of(shapes, &rings[r]);
        for (uint32_t i = 0; i < rings[r].count; i++) {
            state->states[first + i] =
                (corner_state){.at = corners[i].at,
                               .next = i + 1 < rings[r].count ? first + i + 1 : first,
                               .out_material = corners[i].material};
            state->order[first + i] = (tmxi_pair){tmxi_number_key(corners[i].at.y), first + i};
        }
    }
}

/* Sorts the corners of one height by x, and gives them vertices. */
static bool list_row(canceller *state, tmxi_pair *row, size_t count) {
    for (size_t i = 0; i < count; i++) {
        row[i].key = tmxi_number_key(state->states[row[i].value].at.x);
    }
    bool ok = tmxi_sort(row, count, UINT64_MAX);
    for (size_t i = 0; ok && i < count; i++) {
        corner_state *corner = &state->states[row[i].value];
        if (!i || row[i].key != row[i - 1].key) {
            state->vertices.items[state->vertices.count++] = (vertex){corner->at, NONE, NONE};
        }
        corner->vertex = (uint32_t)state->vertices.count - 1;
    }
    return ok;
}

static bool list_vertices(canceller *state) {
    tmxi_pair *order = state->order;
    bool ok =
        tmxi_sort(order, state->count, UINT64_MAX) && TMXI_RESERVE(state->vertices, state->count);
    for (size_t first = 0, end = 1; ok && first < state->count; first = end++) {
        while (end < state->count && order[end].key == order[first].key) {
            end++;
        }
        ok = list_row(state, order + first, end - first);
    }
    return ok;
}

static bool add_edge(canceller *state, uint32_t from, uint32_t to, uint32_t material) {
    uint32_t *first = &state->vertices.items[from].first_edge;
    edge item = {.from = from, .to = to, .material = material, .sibling = *first};
    *first = (uint32_t)state->edges.count;
    return state->edges.count < NONE && TMXI_PUSH(state->edges, item);
}

/* A number for the line of a direction through a point, or NAN for a slanted one that cannot be a
 * border. The corners of cells are multiples of half a pixel. */
static double line_of(tmxi_point way, tmxi_point point) {
    if (way.x == 0 || way.y == 0) {
        return way.x == 0 ? point.x : point.y;
    }
    double line = 4 * tmxi_cross(way, point);
    return fabs(line - round(line)) <= 4 * ROUNDING * (fabs(way.x) + fabs(way.y)) ? round(line)
                                                                                  : NAN;
}

static void find_courses(const canceller *state, tmxi_point way) {
    for (size_t i = 0; i < state->count; i++) {
        corner_state *own = &state->states[i];
        corner_state *next = &state->states[own->next];
        if (own->out != ACROSS) {
            own->out = DONE;
        } else if (line_of(way, own->at) == line_of(way, next->at)) {
            own->out = next->vertex > own->vertex   ? FORWARD
                       : next->vertex < own->vertex ? BACKWARD
                                                    : DONE;
        }
        next->in = own->out;
        next->in_material = own->out_material;
    }
}

/* `order` has the corners on the lines of one direction, by line and then in reading order. */
static bool walk_lines(canceller *state, tmxi_point way, const tmxi_pair *order, size_t count) {
    uint32_t forward = 0; /* The materials of the latest edges. */
    uint32_t backward = 0;
    uint32_t last = 0;
    int64_t net = 0;
    bool ok = true;
    find_courses(state, way);
    for (size_t i = 0; ok && i < count; i++) {
        TMXI_PREFETCH(&state->states[tmxi_value_ahead(order, i, count)]);
        corner_state own = state->states[order[i].value];
        for (int64_t copy = 0; ok && last != own.vertex && copy < llabs(net); copy++) {
            ok = net > 0 ? add_edge(state, last, own.vertex, forward)
                         : add_edge(state, own.vertex, last, backward);
        }
        last = own.vertex;
        net +=
            (own.out == FORWARD || own.out == BACKWARD) - (own.in == FORWARD || own.in == BACKWARD);
        forward = own.out == FORWARD ? own.out_material : forward;
        backward = own.in == BACKWARD ? own.in_material : backward;
    }
    return ok;
}

static bool cancel_along(canceller *state, tmxi_point way) {
    if (way.y == 0) {
        return walk_lines(state, way, state->order, state->count);
    }
    tmxi_pair *order = tmxi_allocate_unfilled(state->count, sizeof *order);
    size_t count = 0;
    for (size_t i = 0; order && i < state->count; i++) {
        TMXI_PREFETCH(&state->states[tmxi_value_ahead(state->order, i, state->count)]);
        double line = line_of(way, state->states[state->order[i].value].at);
        if (!isnan(line)) {
            order[count++] = (tmxi_pair){tmxi_number_key(line), state->order[i].value};
        }
    }
    bool ok = order && tmxi_sort(order, count, UINT64_MAX) && walk_lines(state, way, order, count);
    free(order);
    return ok;
}

static bool list_edges(canceller *state, const tmxi_lattice *lattice) {
    tmxi_point cell[TMXI_MOST_CELL_CORNERS];
    size_t sides = tmxi_lattice_outline(lattice, (tmxi_cell){0, 0}, cell);
    bool ok = true;
    for (size_t i = 0; ok && i < sides / 2; i++) {
        ok = cancel_along(state, tmxi_minus(cell[i + 1], cell[i]));
    }
    for (size_t i = 0; ok && i < state->count; i++) {
        const corner_state *own = &state->states[i];
        uint32_t to = state->states[own->next].vertex;
        ok = own->out != ACROSS || add_edge(state, own->vertex, to, own->out_material);
    }
    return ok;
}

static tmxi_point way_of(const canceller *state, uint32_t index) {
    const edge *item = &state->edges.items[index];
    return tmxi_minus(state->vertices.items[item->to].at, state->vertices.items[item->from].at);
}

/* Ranks a turn: back on itself, left, straight on, right. */
static int sharpness(tmxi_point in, tmxi_point out) {
    double cross = tmxi_cross(in, out);
    if (cross != 0) {
        return cross > 0 ? 3 : 1;
    }
    return tmxi_dot(in, out) > 0 ? 2 : 0;
}

static bool turns_more(const canceller *state, uint32_t in, uint32_t one, uint32_t other) {
    int lead = sharpness(way_of(state, in), way_of(state, one)) -
               sharpness(way_of(state, in), way_of(state, other));
    return lead ? lead > 0 : tmxi_cross(way_of(state, other), way_of(state, one)) > 0;
}

/* As many edges leave a vertex as reach it. Each takes the sharpest right turn that is left. */
static void link_edges(const canceller *state) {
    edge *edges = state->edges.items;
    for (uint32_t i = 0; i < state->edges.count; i++) {
        uint32_t *best = &state->vertices.items[edges[i].to].first_edge;
        for (uint32_t *other = &edges[*best].sibling; *other != NONE;
             other = &edges[*other].sibling) {
            best = turns_more(state, i, *other, *best) ? other : best;
        }
        edges[i].next = *best;
        *best = edges[*best].sibling;
    }
}

static bool add_loop(const canceller *state, const uint32_t *path, size_t count, tmxi_shape model,
                     tmxi_shapes *loops) {
    tmxi_corner *corners = tmxi_shapes_add(loops, model, count);
    for (size_t i = 0; corners && i < count; i++) {
        const edge *item = &state->edges.items[path[i]];
        corners[i] = (tmxi_corner){state->vertices.items[item->from].at, item->material};
        state->vertices.items[item->from].path_index = NONE;
    }
    if (corners) {
        loops->list.items[loops->list.count - 1].is_hole = tmxi_ring_area(corners, count) < 0;
    }
    return corners != NULL;
}

static bool trace_loops(const canceller *state, tmxi_shape model, bool splits, tmxi_shapes *loops) {
    edge *edges = state->edges.items;
    uint32_t *path = tmxi_allocate_unfilled(state->edges.count, sizeof *path);
    bool ok = path != NULL;
    for (uint32_t first = 0; ok && first < state->edges.count; first++) {
        uint32_t size = 0;
        for (uint32_t index = first; ok && edges[index].next != NONE;) {
            uint32_t earlier = state->vertices.items[edges[index].from].path_index;
            if (splits && earlier != NONE) {
                ok = add_loop(state, path + earlier, size - earlier, model, loops);
                size = earlier;
            }
            state->vertices.items[edges[index].from].path_index = size;
            path[size++] = index;
            index = edges[index].next;
            edges[path[size - 1]].next = NONE;
        }
        ok = ok && (!size || add_loop(state, path, size, model, loops));
    }
    free(path);
    return ok;
}

bool tmxi_cancel_edges(const tmxi_shapes *shapes, const tmxi_shape *rings, size_t count,
                       const tmxi_lattice *lattice, bool splits, tmxi_shapes *loops) {
    size_t corners = 0;
    for (size_t i = 0; i < count; i++) {
        corners += rings[i].count;
    }
    canceller state = {.count = corners,
                       .states = tmxi_allocate_unfilled(corners, sizeof(corner_state)),
                       .order = tmxi_allocate_unfilled(corners, sizeof(tmxi_pair))};
    bool ok = corners < NONE && state.states && state.order && TMXI_RESERVE(state.edges, corners);
    if (ok) {
        list_corners(&state, shapes, rings, count);
        ok = list_vertices(&state) && list_edges(&state, lattice);
    }
    free(state.states);
    free(state.order);
    if (ok) {
        tmxi_shape model = {
            .kind = TMXI_LOOP, .building = rings->building, .material = rings->material};
        link_edges(&state);
        ok = trace_loops(&state, model, splits, loops);
    }
    free(state.vertices.items);
    free(state.edges.items);
    return ok;
}
