/* Hertel and Mehlhorn's method: remove each diagonal whose two ends stay convex. The order decides
 * how many faces are left. Each concave corner of the outline needs a diagonal that parts it into
 * two convex ones, so a diagonal that does that at both of its ends is tried last.
 *
 * A face lists only its true corners. Where two of its sides come to lie in one line, the first
 * grows and the second goes, and the diagonals along them stay for good. */
#include "geometry/partition/mesh.h"

#include <stdlib.h>

#include "base/compiler.h"
#include "geometry/polygon/join.h"

enum { MOST_ROUNDS = 3 };

/* In steps. Rounding may put a corner this far off a line that it is on. */
#define ROUNDING 4.0

typedef struct {
    tmxi_mesh *mesh;
    double slack;   /* In steps. */
    bool *is_fixed; /* For each diagonal, by half its index. */
} dissolver;

typedef enum { STRAIGHT, TURNING, FAINT, CONCAVE } bend;

static inline bend bend_at(const dissolver *state, tmxi_vertex before, tmxi_vertex at,
                           tmxi_vertex after) {
    double turn = tmxi_turn(before, at, after);
    tmxi_point base = tmxi_vertex_way(before, after);
    double squared = tmxi_dot(base, base);
    if (turn * turn <= ROUNDING * ROUNDING * squared) {
        return tmxi_dot(tmxi_vertex_way(before, at), tmxi_vertex_way(at, after)) > 0 ? STRAIGHT
                                                                                     : CONCAVE;
    }
    if (turn < 0) {
        return CONCAVE;
    }
    return turn * turn < state->slack * state->slack * squared ? FAINT : TURNING;
}

static size_t count_corners(const tmxi_half_edge *edges, uint32_t first) {
    size_t count = 1;
    for (uint32_t edge = edges[first].next; edge != first; edge = edges[edge].next) {
        count++;
    }
    return count;
}

static bool try_to_remove(const dissolver *state, uint32_t diagonal) {
    tmxi_mesh *mesh = state->mesh;
    tmxi_half_edge *edges = mesh->edges.items;
    bend bends[2];
    for (uint32_t half = 0; half < 2; half++) {
        uint32_t out = edges[diagonal ^ half ^ 1].next;
        bends[half] = bend_at(state, tmxi_mesh_start(mesh, edges[diagonal ^ half].previous),
                              tmxi_mesh_start(mesh, out), tmxi_mesh_start(mesh, edges[out].next));
        if (bends[half] > TURNING) {
            state->is_fixed[diagonal / 2] = bends[half] == CONCAVE;
            return false;
        }
    }
    if (count_corners(edges, diagonal) + count_corners(edges, diagonal ^ 1) - 4 +
            (bends[0] == TURNING) + (bends[1] == TURNING) >
        TMXI_MOST_CORNERS) {
        return false;
    }
    const uint32_t outs[] = {edges[diagonal ^ 1].next, edges[diagonal].next};
    for (uint32_t half = 0; half < 2; half++) {
        tmxi_mesh_link(mesh, edges[diagonal ^ half].previous, outs[half]);
        edges[diagonal ^ half].from = TMXI_NO_EDGE;
    }
    for (uint32_t half = 0; half < 2; half++) {
        tmxi_half_edge *out = &edges[outs[half]];
        if (bends[half] == STRAIGHT) {
            state->is_fixed[out->previous / 2] = state->is_fixed[outs[half] / 2] = true;
            tmxi_mesh_link(mesh, out->previous, out->next);
            out->from = TMXI_NO_EDGE;
        }
    }
    return state->is_fixed[diagonal / 2] = true;
}

/* Whether a half of a diagonal parts a concave corner of the outline into two convex ones.
 * `before` has the vertex before each concave one on its ring, and TMXI_NO_EDGE for the others. */
static bool resolves(const tmxi_mesh *mesh, const uint32_t *before, uint32_t half) {
    uint32_t corner = mesh->edges.items[half].from;
    if (before[corner] == TMXI_NO_EDGE) {
        return false;
    }
    tmxi_vertex last = mesh->vertices.items[before[corner]];
    tmxi_vertex at = mesh->vertices.items[corner];
    tmxi_vertex next = tmxi_mesh_start(mesh, mesh->edges.items[corner].next);
    tmxi_vertex end = tmxi_mesh_start(mesh, half ^ 1);
    return tmxi_turn(last, at, end) >= 0 && tmxi_turn(at, next, end) >= 0;
}

/* Whether the triangle beside a half of a diagonal is too thin to be a piece by itself. */
static bool is_beside_sliver(const dissolver *state, uint32_t half) {
    const tmxi_mesh *mesh = state->mesh;
    return bend_at(state, tmxi_mesh_start(mesh, half ^ 1),
                   tmxi_mesh_start(mesh, mesh->edges.items[half].previous),
                   tmxi_mesh_start(mesh, half)) != TURNING;
}

/* Low ranks go first: the bases of slivers, and then by the corners resolved. Within each, slanted
 * diagonals go before upright ones, which leaves rectangles, and long ones before short ones. */
static uint64_t rank_of(const dissolver *state, const uint32_t *before, uint32_t diagonal) {
    const tmxi_mesh *mesh = state->mesh;
    tmxi_point way =
        tmxi_vertex_way(tmxi_mesh_start(mesh, diagonal), tmxi_mesh_start(mesh, diagonal ^ 1));
    uint64_t worth =
        is_beside_sliver(state, diagonal) || is_beside_sliver(state, diagonal ^ 1)
            ? 0
            : 1U + resolves(mesh, before, diagonal) + resolves(mesh, before, diagonal ^ 1);
    uint64_t shortness = ~tmxi_number_key(tmxi_dot(way, way)) >> 48 & 0x1FFF;
    return worth << 14 | (uint64_t)(way.x == 0 || way.y == 0) << 13 | shortness;
}

/* By rank, diagonals come from all over the mesh. So the loads that lead from each to its corners
 * are prefetched, one after the other, while it is some places ahead. */
TMXI_INLINE static void prefetch(const tmxi_mesh *mesh, const tmxi_pair *ahead, size_t count) {
    const size_t step = 4;
    const tmxi_half_edge *edges = mesh->edges.items;
    for (uint32_t half = 0; count > 3 * step && half < 2; half++) {
        TMXI_PREFETCH(&edges[ahead[3 * step].value + half]);
        TMXI_PREFETCH(&edges[edges[ahead[2 * step].value + half].next]);
        TMXI_PREFETCH(&edges[edges[ahead[2 * step].value + half].previous]);
        uint32_t corner = edges[ahead[step].value + half].from;
        TMXI_PREFETCH(&mesh->vertices.items[corner == TMXI_NO_EDGE ? 0 : corner]);
    }
}

bool tmxi_mesh_dissolve(tmxi_mesh *mesh, double slack) {
    size_t count = (mesh->edges.count - mesh->first_diagonal) / 2;
    dissolver state = {.mesh = mesh,
                       .slack = slack * TMXI_STEPS_PER_PIXEL,
                       .is_fixed = tmxi_allocate(mesh->edges.count / 2, sizeof(bool))};
    uint32_t *before = tmxi_allocate(mesh->vertices.count, sizeof *before);
    tmxi_pair *order = tmxi_allocate_unfilled(count, sizeof *order);
    bool ok = state.is_fixed && before && order;
    for (uint32_t i = 0; ok && i < mesh->vertices.count; i++) {
        uint32_t corner = mesh->edges.items[mesh->edges.items[i].next].from;
        double turn = tmxi_turn(mesh->vertices.items[i], mesh->vertices.items[corner],
                                tmxi_mesh_start(mesh, mesh->edges.items[corner].next));
        before[corner] = turn < 0 ? i : TMXI_NO_EDGE;
    }
    for (uint32_t i = 0; ok && i < count; i++) {
        uint32_t diagonal = mesh->first_diagonal + 2 * i;
        order[i] = (tmxi_pair){rank_of(&state, before, diagonal), diagonal};
    }
    ok = ok && tmxi_sort(order, count, UINT64_MAX);
    for (int round = 0, removed = 1; ok && removed && round < MOST_ROUNDS; round++) {
        removed = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t diagonal = (uint32_t)order[i].value;
            prefetch(mesh, order + i, count - i);
            removed |= !state.is_fixed[diagonal / 2] && try_to_remove(&state, diagonal);
        }
    }
    free(state.is_fixed);
    free(before);
    free(order);
    return ok;
}
