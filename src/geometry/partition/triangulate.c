/* A plane sweep, after Hertel and Mehlhorn. The sweep line meets the area in intervals, each
 * between a rising edge on its left and a falling one on its right. Behind the line, each new
 * vertex cuts off every triangle that it can. A vertex that splits an interval is first tied to
 * that interval's latest vertex.
 *
 * The line is at a slant. A level one would meet a whole row of a map's corners at once, and fan
 * them out from one point, which would take many flips to mend. */
#include "geometry/partition/mesh.h"

#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"

enum { SWEEP_X = 8, SWEEP_Y = 13 };

/* Where several corners share a point, they are taken in this order. */
typedef enum { ENDS, MERGES, ON_LEFT, ON_RIGHT, SPLITS, STARTS } event_kind;

typedef struct {
    uint32_t left, right; /* Edges. */
    uint32_t latest;      /* The edge that starts at its latest vertex. */
} interval;

typedef struct {
    uint32_t owner; /* The interval that its edge bounds. */
    uint8_t kind;
    bool is_passed;
} vertex_state;

typedef struct {
    tmxi_mesh *mesh;
    vertex_state *vertices;
    interval *intervals; /* Each at the index of the vertex that began it. */
    uint32_t *crossed;   /* Those that the line meets, from left to right. */
    size_t crossed_count;
} sweep;

static int64_t height_of(tmxi_vertex vertex) {
    return SWEEP_X * vertex.x + SWEEP_Y * vertex.y;
}

static bool precedes(tmxi_vertex one, tmxi_vertex other) {
    return height_of(one) < height_of(other) ||
           (height_of(one) == height_of(other) && one.x < other.x);
}

static event_kind kind_of(const tmxi_mesh *mesh, uint32_t edge) {
    tmxi_vertex before = tmxi_mesh_start(mesh, mesh->edges.items[edge].previous);
    tmxi_vertex at = tmxi_mesh_start(mesh, edge);
    tmxi_vertex after = tmxi_mesh_start(mesh, mesh->edges.items[edge].next);
    bool falls_in = precedes(before, at);
    if (falls_in == precedes(at, after)) {
        return falls_in ? ON_RIGHT : ON_LEFT;
    }
    if (tmxi_turn(before, at, after) > 0) {
        return falls_in ? ENDS : STARTS;
    }
    return falls_in ? MERGES : SPLITS;
}

/* ---- Cutting ---- */

/* Joins the starts of two edges. Returns the half that leads from the first to the second. */
static uint32_t add_diagonal(tmxi_mesh *mesh, uint32_t one, uint32_t other) {
    tmxi_half_edge *edges = mesh->edges.items;
    uint32_t added = (uint32_t)mesh->edges.count;
    mesh->edges.count += 2;
    edges[added].from = edges[one].from;
    edges[added + 1].from = edges[other].from;
    tmxi_mesh_link(mesh, edges[one].previous, added);
    tmxi_mesh_link(mesh, edges[other].previous, added + 1);
    tmxi_mesh_link(mesh, added, other);
    tmxi_mesh_link(mesh, added + 1, one);
    return added;
}

/* Whether an edge and the next make a triangle behind the line that is not yet a face. */
static bool is_ear(const sweep *state, uint32_t first) {
    const tmxi_mesh *mesh = state->mesh;
    const tmxi_half_edge *edges = mesh->edges.items;
    uint32_t second = edges[first].next;
    uint32_t third = edges[second].next;
    return state->vertices[edges[first].from].is_passed &&
           state->vertices[edges[second].from].is_passed &&
           state->vertices[edges[third].from].is_passed && edges[third].next != first &&
           mesh->edges.count + 2 <= mesh->edges.capacity &&
           tmxi_turn(tmxi_mesh_start(mesh, first), tmxi_mesh_start(mesh, second),
                     tmxi_mesh_start(mesh, third)) > 0;
}

/* Cuts off the triangles at the start of an edge. Returns the edge that then starts there. */
static uint32_t cut_ears(const sweep *state, uint32_t edge) {
    const tmxi_half_edge *edges = state->mesh->edges.items;
    while (is_ear(state, edge)) {
        edge = add_diagonal(state->mesh, edge, edges[edges[edge].next].next);
    }
    while (is_ear(state, edges[edges[edge].previous].previous)) {
        add_diagonal(state->mesh, edges[edges[edge].previous].previous, edge);
    }
    return edge;
}

/* ---- The intervals ---- */

/* Whether an interval begins left of a corner. If it begins at the corner, its edges decide. */
static bool begins_left_of(const sweep *state, uint32_t index, uint32_t corner) {
    const tmxi_mesh *mesh = state->mesh;
    uint32_t left = state->intervals[index].left;
    tmxi_vertex from = tmxi_mesh_start(mesh, left);
    tmxi_vertex to = tmxi_mesh_start(mesh, mesh->edges.items[left].next);
    double side = tmxi_turn(from, to, tmxi_mesh_start(mesh, corner));
    if (side == 0) {
        side = tmxi_turn(from, to, tmxi_mesh_start(mesh, mesh->edges.items[corner].next));
    }
    return side > 0;
}

static size_t count_left_of(const sweep *state, uint32_t corner) {
    size_t low = 0;
    TMXI_BISECT(low, state->crossed_count, middle,
                begins_left_of(state, state->crossed[middle], corner));
    return low;
}

static void set_interval(const sweep *state, uint32_t index, interval value) {
    state->intervals[index] = value;
    state->vertices[value.left].owner = state->vertices[value.right].owner = index;
}

static void insert_interval(sweep *state, size_t place, uint32_t index) {
    memmove(state->crossed + place + 1, state->crossed + place,
            (state->crossed_count++ - place) * sizeof *state->crossed);
    state->crossed[place] = index;
}

/* Removes the interval whose left edge ends at a corner. False if the line does not meet it. */
static bool remove_interval(sweep *state, uint32_t corner) {
    enum { MOST_AT_A_POINT = 1024 };
    size_t near = count_left_of(state, corner);
    for (size_t i = 0; i < 2 * (size_t)MOST_AT_A_POINT; i++) {
        size_t place = i % 2 ? near - 1 - i / 2 : near + i / 2;
        if (place < state->crossed_count &&
            state->crossed[place] == state->vertices[corner].owner) {
            memmove(state->crossed + place, state->crossed + place + 1,
                    (--state->crossed_count - place) * sizeof *state->crossed);
            return true;
        }
    }
    return false;
}

static bool split_interval(sweep *state, uint32_t in, uint32_t out) {
    size_t place = count_left_of(state, out);
    if (!place || state->mesh->edges.count + 2 > state->mesh->edges.capacity) {
        return false;
    }
    uint32_t index = state->crossed[place - 1];
    interval whole = state->intervals[index];
    uint32_t tie = add_diagonal(state->mesh, out, whole.latest);
    set_interval(state, out, (interval){in, whole.right, cut_ears(state, tie)});
    set_interval(state, index, (interval){whole.left, out, cut_ears(state, out)});
    insert_interval(state, place, out);
    return true;
}

/* Moves the line over the corner at which the edge `out` starts. False if the rings cross. */
static bool pass_corner(sweep *state, uint32_t out) {
    uint32_t in = state->mesh->edges.items[out].previous;
    event_kind kind = state->vertices[out].kind;
    state->vertices[out].is_passed = true;
    if (kind == STARTS) {
        set_interval(state, out, (interval){in, out, out});
        insert_interval(state, count_left_of(state, out), out);
        return true;
    }
    if (kind == SPLITS) {
        return split_interval(state, in, out);
    }
    uint32_t index = state->vertices[kind == ON_LEFT ? out : in].owner;
    interval next = state->intervals[index];
    if (kind == ON_LEFT) {
        next.left = in;
    } else if (kind == ON_RIGHT) {
        next.right = out;
    } else if ((index == state->vertices[out].owner) != (kind == ENDS) ||
               !remove_interval(state, out)) {
        return false;
    } else {
        next.right = state->intervals[state->vertices[out].owner].right;
    }
    next.latest = cut_ears(state, out);
    set_interval(state, index, next);
    return true;
}

/* ---- The sweep ---- */

/* Corners of one height go from left to right, and those at one point by their values. */
static bool sort_ties(const tmxi_vertex *vertices, tmxi_pair *ties, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ties[i].key = ties[i].value;
    }
    bool ok = tmxi_sort(ties, count, UINT64_MAX);
    for (size_t i = 0; i < count; i++) {
        ties[i].key = (uint64_t)vertices[(uint32_t)ties[i].value].x ^ (uint64_t)1 << 63;
    }
    return ok && tmxi_sort(ties, count, UINT64_MAX);
}

/* The value of each pair is a corner's kind and its index, side by side. */
static bool sort_corners(const sweep *state, tmxi_pair *order) {
    const tmxi_vertex *vertices = state->mesh->vertices.items;
    size_t count = state->mesh->vertices.count;
    int64_t least = 0;
    for (size_t i = 0; i < count; i++) {
        least = height_of(vertices[i]) < least ? height_of(vertices[i]) : least;
    }
    for (uint32_t i = 0; i < count; i++) {
        event_kind kind = kind_of(state->mesh, i);
        state->vertices[i].kind = (uint8_t)kind;
        order[i] =
            (tmxi_pair){(uint64_t)(height_of(vertices[i]) - least), (uint64_t)kind << 32 | i};
    }
    bool ok = tmxi_sort(order, count, UINT64_MAX);
    for (size_t first = 0, end = 1; ok && first < count; first = end++) {
        while (end < count && order[end].key == order[first].key) {
            end++;
        }
        ok = end - first == 1 || sort_ties(vertices, order + first, end - first);
    }
    return ok;
}

/* False if a corner is out of reach, or the same as the one before it. */
static bool add_ring(tmxi_mesh *mesh, const tmxi_corner *corners, size_t count) {
    uint32_t first = (uint32_t)mesh->vertices.count;
    bool is_sound = count >= 3;
    for (uint32_t i = 0; is_sound && i < count; i++) {
        uint32_t next = i + 1 < count ? i + 1 : 0;
        mesh->points.items[mesh->points.count++] = corners[i].at;
        tmxi_point at =
            tmxi_times(tmxi_minus(corners[i].at, mesh->points.items[0]), TMXI_STEPS_PER_PIXEL);
        is_sound = fabs(at.x) < TMXI_MESH_REACH && fabs(at.y) < TMXI_MESH_REACH &&
                   !tmxi_same_point(corners[i].at, corners[next].at);
        if (is_sound) {
            mesh->vertices.items[mesh->vertices.count++] = (tmxi_vertex){
                (int64_t)(at.x + copysign(0.5, at.x)), (int64_t)(at.y + copysign(0.5, at.y))};
            mesh->edges.items[first + i].from = first + i;
            tmxi_mesh_link(mesh, first + i, first + next);
        }
    }
    return is_sound;
}

/* If so, they cover just what the rings enclose. */
static bool are_clockwise_triangles(const tmxi_mesh *mesh) {
    const tmxi_half_edge *edges = mesh->edges.items;
    bool all = true;
    for (uint32_t i = 0; all && i < mesh->edges.count; i++) {
        all = edges[i].from == TMXI_NO_EDGE ||
              (edges[edges[i].next].next == edges[i].previous &&
               (i > edges[i].next || i > edges[i].previous ||
                tmxi_turn(tmxi_mesh_start(mesh, i), tmxi_mesh_start(mesh, edges[i].next),
                          tmxi_mesh_start(mesh, edges[i].previous)) > 0));
    }
    return all;
}

static bool run_sweep(tmxi_mesh *mesh, bool *is_sound) {
    size_t count = mesh->vertices.count;
    sweep state = {.mesh = mesh,
                   .vertices = tmxi_allocate(count, sizeof(vertex_state)),
                   .intervals = tmxi_allocate(count, sizeof(interval)),
                   .crossed = tmxi_allocate(count, sizeof(uint32_t))};
    tmxi_pair *order = tmxi_allocate_unfilled(count, sizeof *order);
    bool ok =
        state.vertices && state.intervals && state.crossed && order && sort_corners(&state, order);
    for (size_t i = 0; ok && *is_sound && i < count; i++) {
        uint32_t ahead = (uint32_t)tmxi_value_ahead(order, i, count);
        TMXI_PREFETCH(&state.vertices[ahead]);
        TMXI_PREFETCH(&mesh->vertices.items[ahead]);
        TMXI_PREFETCH(&mesh->edges.items[ahead]);
        *is_sound = pass_corner(&state, (uint32_t)order[i].value);
    }
    *is_sound = ok && *is_sound && are_clockwise_triangles(mesh);
    free(state.vertices);
    free(state.intervals);
    free(state.crossed);
    free(order);
    return ok;
}

bool tmxi_mesh_triangulate(tmxi_mesh *mesh, const tmxi_shapes *shapes, const tmxi_shape *rings,
                           size_t count, bool *is_sound) {
    size_t corners = 0;
    for (size_t i = 0; i < count; i++) {
        corners += rings[i].count;
    }
    size_t most_edges = 3 * corners + 6 * count + 1; /* By Euler's formula. */
    mesh->vertices.count = mesh->points.count = mesh->edges.count = 0;
    if (most_edges >= TMXI_NO_EDGE || !TMXI_RESERVE(mesh->vertices, corners) ||
        !TMXI_RESERVE(mesh->points, corners) || !TMXI_RESERVE(mesh->edges, most_edges)) {
        return false;
    }
    *is_sound = true;
    for (size_t i = 0; *is_sound && i < count; i++) {
        *is_sound = add_ring(mesh, tmxi_corners_of(shapes, &rings[i]), rings[i].count);
    }
    mesh->edges.items[corners].from = TMXI_NO_EDGE; /* Diagonals begin at an even index. */
    mesh->edges.count = mesh->first_diagonal = (uint32_t)(corners + corners % 2);
    return !*is_sound || run_sweep(mesh, is_sound);
}
