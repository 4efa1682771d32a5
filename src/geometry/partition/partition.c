/* The area is triangulated, the triangles are made plump, and then joined. If that leaves pieces
 * too thin for Box2D, it is done again with skins on the long sides. */
#include "geometry/partition/partition.h"

#include <stdlib.h>

#include "geometry/partition/skin.h"
#include "geometry/polygon/fit.h"
#include "geometry/polygon/join.h"

/* What Box2D asks of a piece, in pixels. */
typedef struct {
    double slack, gap;
} limits;

typedef struct {
    tmxi_partition_result result;
    double unfit_length; /* Of the longest side of an unfit piece. */
} outcome;

/* Far from the origin, single precision takes a share of the margin. */
static limits limits_at(const tmxi_shapes *shapes, const tmxi_shape *rings, size_t count,
                        double metre) {
    double far = 0;
    for (size_t r = 0; r < count; r++) {
        tmxi_bounds box = tmxi_ring_bounds(tmxi_corners_of(shapes, &rings[r]), rings[r].count);
        double x = -box.least.x > box.most.x ? -box.least.x : box.most.x;
        double y = -box.least.y > box.most.y ? -box.least.y : box.most.y;
        far = x + y > far ? x + y : far;
    }
    double slack = tmxi_fit_slack(metre);
    double rounding = fmax(0, fmin(far * 0x1p-22 - slack / 16, 2 * slack));
    return (limits){slack + rounding, tmxi_fit_gap(metre) + rounding};
}

static bool is_fit(const tmxi_corner *corners, size_t count, limits least) {
    bool fits = true;
    for (size_t before = count - 2, at = count - 1, after = 0; fits && after < count;
         before = at, at = after++) {
        tmxi_point base = tmxi_minus(corners[after].at, corners[before].at);
        double turn = tmxi_cross(tmxi_minus(corners[at].at, corners[before].at), base);
        fits = turn > 0 && turn * turn >= least.slack * least.slack * tmxi_dot(base, base);
        for (size_t other = 0; fits && other < after; other++) {
            tmxi_point apart = tmxi_minus(corners[after].at, corners[other].at);
            fits = tmxi_dot(apart, apart) >= least.gap * least.gap;
        }
    }
    return fits || tmxi_ring_is_upright_box(corners, count);
}

/* It uses up the mesh. */
static bool add_faces(tmxi_mesh *mesh, tmxi_shape model, tmxi_shapes *pieces) {
    tmxi_half_edge *edges = mesh->edges.items;
    for (uint32_t first = 0; first < mesh->edges.count; first++) {
        if (edges[first].from == TMXI_NO_EDGE) {
            continue;
        }
        tmxi_corner *corners = tmxi_shapes_add(pieces, model, TMXI_MOST_CORNERS);
        if (!corners) {
            return false;
        }
        size_t count = 0;
        for (uint32_t edge = first; edges[edge].from != TMXI_NO_EDGE; edge = edges[edge].next) {
            corners[count++].at = mesh->points.items[edges[edge].from];
            edges[edge].from = TMXI_NO_EDGE;
        }
        pieces->list.items[pieces->list.count - 1].count = count;
        pieces->corners.count -= TMXI_MOST_CORNERS - count;
    }
    return true;
}

/* Adds the pieces, and judges those from `first` on. */
static bool cut(tmxi_mesh *mesh, const tmxi_shapes *shapes, const tmxi_shape *rings, size_t count,
                limits least, tmxi_shapes *pieces, size_t first, outcome *made) {
    tmxi_shape model = {
        .kind = TMXI_CONVEX, .building = rings->building, .material = rings->material};
    *made = (outcome){0};
    if (!tmxi_mesh_triangulate(mesh, shapes, rings, count, &made->result.is_sound)) {
        return false;
    }
    bool ok = !made->result.is_sound ||
              (tmxi_mesh_improve(mesh) && tmxi_mesh_dissolve(mesh, least.slack) &&
               add_faces(mesh, model, pieces));
    for (size_t i = first; ok && i < pieces->list.count; i++) {
        const tmxi_corner *corners = tmxi_corners_of(pieces, &pieces->list.items[i]);
        size_t size = pieces->list.items[i].count;
        if (!is_fit(corners, size, least)) {
            size_t side = tmxi_ring_longest_side(corners, size);
            made->unfit_length = fmax(
                made->unfit_length, tmxi_distance(corners[side].at, corners[(side + 1) % size].at));
            made->result.unfit++;
        }
    }
    return ok;
}

/* The greatest power of two that is not above a length, so that a skin's corners stay round. */
static double rounded_down(double length) {
    int exponent = 0;
    frexp(length, &exponent);
    return ldexp(1, exponent - 1);
}

/* The skins to try, in turn. No triangle of cells' corners is too thin unless it is longer than
 * `safe`. Deep skins fit in any whole cell, and shallow ones in most drawn shapes. */
static tmxi_skin skin_for(const tmxi_partitioner *state, limits least, int attempt) {
    double safe = state->grain * state->grain / least.slack;
    double deep = state->grain / 4;
    return (tmxi_skin){.length =
                           rounded_down(fmax(safe / (1 << 2 * (attempt / 2)), 2 * state->grain)),
                       .depth = rounded_down(attempt % 2 ? fmin(deep, 4 * least.gap) : deep)};
}

bool tmxi_partition(tmxi_partitioner *state, const tmxi_shapes *shapes, const tmxi_shape *rings,
                    size_t count, tmxi_shapes *pieces, tmxi_partition_result *result) {
    enum { ATTEMPTS = 6 };
    limits least = limits_at(shapes, rings, count, state->metre);
    size_t first = pieces->list.count;
    size_t first_corner = pieces->corners.count;
    outcome best;
    bool ok = cut(&state->mesh, shapes, rings, count, least, pieces, first, &best);
    for (int attempt = 0; ok && best.result.unfit && attempt < ATTEMPTS; attempt++) {
        tmxi_skin skin = skin_for(state, least, attempt);
        if (best.unfit_length <= skin.length / 2) {
            continue;
        }
        outcome made = {0};
        tmxi_shapes_clear(&state->rest);
        tmxi_shapes_clear(&state->trial);
        ok = tmxi_peel_skins(shapes, rings, count, skin, &state->trial, &state->rest) &&
             (!state->trial.list.count || cut(&state->mesh, &state->rest, state->rest.list.items,
                                              count, least, &state->trial, 0, &made));
        if (ok && made.result.is_sound && made.result.unfit < best.result.unfit) {
            best = made;
            pieces->list.count = first;
            pieces->corners.count = first_corner;
            ok = tmxi_shapes_copy_all(pieces, &state->trial);
        }
    }
    *result = best.result;
    return ok;
}

void tmxi_partitioner_free(tmxi_partitioner *state) {
    free(state->mesh.vertices.items);
    free(state->mesh.points.items);
    free(state->mesh.edges.items);
    tmxi_shapes_free(&state->rest);
    tmxi_shapes_free(&state->trial);
}
