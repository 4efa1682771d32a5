/* The tiles of a slope touch only at their corners, and the whole cell under each such joint has a
 * corner on the surface, where a body could catch. So a slope absorbs whole cells: all in the right
 * triangle under it if that is solid, which makes one convex shape; otherwise only those at its
 * joints. Slopes that share a shape or a cell form a cluster, which is united and then decomposed
 * again. */
#include "geometry/polygon/slopes.h"

#include <stdlib.h>

#include "geometry/grid/sets.h"
#include "geometry/polygon/clip_error.h"
#include "geometry/polygon/convex.h"
#include "geometry/polygon/cracks.h"
#include "geometry/polygon/fit.h"
#include "geometry/polygon/nest.h"
#include "geometry/polygon/unite.h"

#define NONE UINT32_MAX

/* A cluster with more is a pattern, not a slope. GEOS takes time by the square of the corners. */
enum { MOST_CORNERS = 20000 };
enum { MOST_ROWS = 100000 }; /* Of the triangle under a slope. */

typedef struct {
    tmxi_point from, to;
    uint32_t shape;
    uint32_t next; /* The collinear edge that continues it, or NONE. */
    bool follows;
} edge;

/* Whole cells that a slope absorbs. */
typedef struct {
    tmxi_run run;
    uint32_t shape;
} claim;

typedef struct {
    tmxi_shapes *shapes;
    const tmxi_runs *runs;
    const tmxi_shape_options *options;
    tmxi_point cell; /* Its size. */
    TMXI_ARRAY(edge) edges;
    TMXI_ARRAY(claim) claims;
    tmxi_table joints; /* By tmxi_vertex_key: a shape of the slope, plus 1. */
    uint32_t *clusters;
    tmxi_issue *unjoined;
    tmxi_uniter uniter;
    tmxi_area cluster; /* These three are of the cluster in hand. */
    tmxi_shapes loops, pieces;
} slope_search;

static bool list_edges(slope_search *state) {
    for (uint32_t p = 0; p < state->shapes->list.count; p++) {
        const tmxi_shape *shape = &state->shapes->list.items[p];
        const tmxi_corner *corners = tmxi_corners_of(state->shapes, shape);
        bool may_join =
            shape->kind == TMXI_CONVEX && !state->options->classes[shape->material].is_one_way;
        for (size_t i = 0; may_join && i < shape->count; i++) {
            edge item = {.from = corners[i].at,
                         .to = corners[(i + 1) % shape->count].at,
                         .shape = p,
                         .next = NONE};
            if (item.from.x != item.to.x && item.from.y != item.to.y &&
                (state->edges.count == NONE || !TMXI_PUSH(state->edges, item))) {
                return false;
            }
        }
    }
    return true;
}

static bool continues(const slope_search *state, const edge *one, const edge *other) {
    const tmxi_shape *list = state->shapes->list.items;
    tmxi_point direction = tmxi_minus(one->to, one->from);
    tmxi_point next_direction = tmxi_minus(other->to, other->from);
    return !other->follows && tmxi_same_point(one->to, other->from) &&
           direction.x * next_direction.x > 0 && direction.y * next_direction.y > 0 &&
           tmxi_shapes_alike(&list[one->shape], &list[other->shape]) &&
           (list[one->shape].cells.x != list[other->shape].cells.x ||
            list[one->shape].cells.y != list[other->shape].cells.y) &&
           fabs(tmxi_ring_bulge(one->from, one->to, other->to)) <=
               tmxi_fit_slack(state->options->metre);
}

static bool link_edges(slope_search *state) {
    const tmxi_shape *list = state->shapes->list.items;
    edge *edges = state->edges.items;
    size_t count = state->edges.count;
    tmxi_pair *starts = tmxi_allocate(count, sizeof *starts);
    for (size_t i = 0; starts && i < count; i++) {
        starts[i] = (tmxi_pair){tmxi_vertex_key(&list[edges[i].shape], edges[i].from), i};
    }
    bool ok = starts && tmxi_sort(starts, count, UINT64_MAX);
    for (size_t i = 0; ok && i < count; i++) {
        uint64_t key = tmxi_vertex_key(&list[edges[i].shape], edges[i].to);
        size_t at = tmxi_pairs_find(starts, count, key);
        while (at < count && starts[at].key == key &&
               !continues(state, &edges[i], &edges[starts[at].value])) {
            at++;
        }
        if (at < count && starts[at].key == key) {
            edges[i].next = (uint32_t)starts[at].value;
            edges[edges[i].next].follows = true;
            tmxi_sets_join(state->clusters, edges[i].shape, edges[edges[i].next].shape);
            ok = tmxi_table_set(&state->joints, key, (uint64_t)edges[i].shape + 1);
        }
    }
    free(starts);
    return ok;
}

/* Claims row y from `start` to before `end`, if all those cells are solid. Sets *are_solid. */
static bool claim_cells(slope_search *state, uint32_t index, double y, double start, double end,
                        bool *are_solid) {
    const tmxi_shape *shape = &state->shapes->list.items[index];
    *are_solid = start >= end;
    if (*are_solid || fmax(fabs(y), fmax(fabs(start), fabs(end))) > TMXI_MAX_COORDINATE) {
        return true;
    }
    tmxi_runs own = tmxi_runs_of(state->runs, shape->material);
    const tmxi_run *run = tmxi_run_at(&own, (int32_t)start, (int32_t)y);
    *are_solid = run && run->end >= end && run->building == shape->building;
    claim item = {.run = {.y = (int32_t)y,
                          .start = (int32_t)start,
                          .end = (int32_t)end,
                          .building = shape->building,
                          .material = shape->material},
                  .shape = index};
    return !*are_solid || TMXI_PUSH(state->claims, item);
}

static bool claim_triangle(slope_search *state, const edge *first, tmxi_point end, bool *is_solid) {
    const double epsilon = 1e-4;
    tmxi_point from = {first->from.x / state->cell.x, first->from.y / state->cell.y};
    tmxi_point to = {end.x / state->cell.x, end.y / state->cell.y};
    double top = fmin(from.y, to.y);
    double bottom = fmax(from.y, to.y);
    double run_per_row = (to.x - from.x) / (to.y - from.y);
    bool ok = true;
    *is_solid = bottom - top < MOST_ROWS;
    for (int row = 0; ok && *is_solid && floor(top + epsilon) + row < bottom - epsilon; row++) {
        double y = floor(top + epsilon) + row;
        double upper = from.x + (fmax(y, top) - from.y) * run_per_row;
        double lower = from.x + (fmin(y + 1, bottom) - from.y) * run_per_row;
        ok = to.y < from.y /* An upward edge has the solid side on its right. */
                 ? claim_cells(state, first->shape, y, ceil(fmax(upper, lower) - epsilon),
                               ceil(fmax(from.x, to.x) - epsilon), is_solid)
                 : claim_cells(state, first->shape, y, floor(fmin(from.x, to.x) + epsilon),
                               floor(fmin(upper, lower) + epsilon), is_solid);
    }
    return ok;
}

static bool claim_for_slope(slope_search *state, const edge *first) {
    const edge *edges = state->edges.items;
    const edge *last = first;
    while (last->next != NONE) {
        last = &edges[last->next];
    }
    size_t before = state->claims.count;
    bool is_solid = false;
    bool ok = claim_triangle(state, first, last->to, &is_solid);
    if (!ok || is_solid) {
        return ok;
    }
    state->claims.count = before;
    for (const edge *item = first; ok && item != last; item = &edges[item->next]) {
        double x = item->to.x + copysign(TMXI_FLAT, item->from.y - item->to.y);
        double y = item->to.y + copysign(TMXI_FLAT, item->to.x - item->from.x);
        x = floor(x / state->cell.x);
        ok = claim_cells(state, first->shape, floor(y / state->cell.y), x, x + 1, &is_solid);
    }
    return ok;
}

/* A tile may be drawn as a triangle on a box. The box then has a corner at a joint. */
static void absorb_boxes(slope_search *state) {
    for (uint32_t p = 0; p < state->shapes->list.count; p++) {
        const tmxi_shape *shape = &state->shapes->list.items[p];
        for (size_t i = 0; i < 4 && tmxi_shape_is_box(state->shapes, shape); i++) {
            tmxi_point at = tmxi_corners_of(state->shapes, shape)[i].at;
            uint64_t found = tmxi_table_get(&state->joints, tmxi_vertex_key(shape, at));
            if (found && tmxi_shapes_alike(shape, &state->shapes->list.items[found - 1])) {
                tmxi_sets_join(state->clusters, p, (uint32_t)found - 1);
            }
        }
    }
}

static uint64_t claim_material(const void *item) {
    return ((const claim *)item)->run.material;
}

static bool join_overlapping_claims(slope_search *state) {
    if (!TMXI_SORT(state->claims, tmxi_run_key) || !TMXI_SORT(state->claims, claim_material)) {
        return false;
    }
    const claim *claims = state->claims.items;
    for (size_t i = 1, farthest = 0; i < state->claims.count; i++) {
        bool overlaps = claims[i].run.material == claims[farthest].run.material &&
                        claims[i].run.y == claims[farthest].run.y &&
                        claims[i].run.start < claims[farthest].run.end;
        if (overlaps) {
            tmxi_sets_join(state->clusters, claims[i].shape, claims[farthest].shape);
        }
        farthest = overlaps && claims[i].run.end <= claims[farthest].run.end ? farthest : i;
    }
    return true;
}

/* The summed length of the sides that are not slanted. */
static double upright_length(const tmxi_shapes *loops) {
    double length = 0;
    for (size_t l = 0; l < loops->list.count; l++) {
        const tmxi_corner *corners = tmxi_corners_of(loops, &loops->list.items[l]);
        size_t count = loops->list.items[l].count;
        for (size_t i = 0; i < count; i++) {
            tmxi_point side = tmxi_minus(corners[(i + 1) % count].at, corners[i].at);
            length += fmin(fabs(side.x), fabs(side.y)) <= TMXI_FLAT ? fabs(side.x + side.y) : 0;
        }
    }
    return length;
}

/* Adds to *lost what upright_length the pieces lose when they are fitted to Box2D. */
static bool measure_fitting(const tmxi_shapes *pieces, double metre, double *lost) {
    tmxi_shapes fitted = {0};
    bool ok = tmxi_shapes_copy_all(&fitted, pieces);
    for (size_t i = 0; i < fitted.list.count; i++) {
        tmxi_shape *piece = &fitted.list.items[i];
        piece->count = tmxi_fit(TMXI_CONVEX, tmxi_corners_of(&fitted, piece), piece->count, metre);
    }
    *lost += upright_length(pieces) - upright_length(&fitted);
    tmxi_shapes_free(&fitted);
    return ok;
}

/* Fills state->pieces with the cluster, united and cut up anew. It stays empty if that would take
 * too long, or open a crack: between the pieces, or by tilting a side that may lie along a cell. */
static bool recut(slope_search *state) {
    const tmxi_shape_options *options = state->options;
    tmxi_shapes *loops = &state->loops;
    tmxi_shapes_clear(loops);
    bool ok = tmxi_unite(&state->uniter, &state->cluster, loops);
    size_t corners = 0;
    for (size_t i = 0; ok && i < loops->list.count; i++) {
        tmxi_shape *loop = &loops->list.items[i];
        loop->is_whole = false;
        loop->count =
            tmxi_ring_simplify(tmxi_corners_of(loops, loop), loop->count, true, TMXI_FLAT);
        corners += loop->count;
    }
    if (!ok || state->uniter.failed.count || corners > MOST_CORNERS) {
        return ok;
    }
    double tilted = upright_length(loops);
    bool has_crack = false;
    ok = (loops->list.count == 1 || tmxi_nest_loops(loops)) &&
         tmxi_convex_shapes(options->clipper, loops, options->metre, &state->pieces) &&
         tmxi_find_crack(&state->pieces, options->metre, &has_crack);
    tilted -= upright_length(loops);
    ok = ok && measure_fitting(&state->pieces, options->metre, &tilted);
    if (!ok || has_crack || tilted > tmxi_fit_gap(options->metre)) {
        tmxi_shapes_clear(&state->pieces);
    }
    return ok || tmxi_clipper_recover(options->clipper);
}

/* Unites and decomposes one cluster. A member's value indexes the shapes, then the claims. */
static bool rebuild_cluster(slope_search *state, const tmxi_pair *members, size_t count,
                            tmxi_shapes *made, tmxi_grid *taken) {
    tmxi_shape *list = state->shapes->list.items;
    size_t shape_count = state->shapes->list.count;
    tmxi_area *cluster = &state->cluster;
    cluster->runs.count = 0;
    tmxi_shapes_clear(&cluster->shapes);
    tmxi_shapes_clear(&state->pieces);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok =
            members[i].value < shape_count
                ? tmxi_shapes_copy(&cluster->shapes, state->shapes, &list[members[i].value])
                : TMXI_PUSH(cluster->runs, state->claims.items[members[i].value - shape_count].run);
    }
    ok = ok && tmxi_runs_unite(&cluster->runs) && recut(state) &&
         tmxi_shapes_copy_all(made, &state->pieces);
    if (ok && !state->pieces.list.count) {
        const tmxi_shape *first = &list[members->value];
        tmxi_issue_note(state->unjoined,
                        tmxi_apply(&state->options->lattice->plane,
                                   (tmxi_point){first->cells.x + 0.5, first->cells.y + 0.5}));
        return true;
    }
    for (size_t i = 0; i < cluster->shapes.list.count; i++) {
        list[members[i].value].count = 0;
    }
    for (size_t i = 0; ok && i < cluster->runs.count; i++) {
        tmxi_run run = cluster->runs.items[i];
        ok = tmxi_grid_paint(taken, run.start, run.y, run.end - run.start, run.material);
    }
    return ok;
}

static bool rebuild_clusters(slope_search *state, tmxi_grid *taken) {
    size_t shape_count = state->shapes->list.count;
    size_t count = shape_count + state->claims.count;
    tmxi_pair *members = tmxi_allocate(count, sizeof *members);
    for (size_t i = 0; members && i < count; i++) {
        uint32_t shape = i < shape_count ? (uint32_t)i : state->claims.items[i - shape_count].shape;
        members[i] = (tmxi_pair){tmxi_sets_root(state->clusters, shape), i};
    }
    tmxi_shapes made = {0};
    bool ok = members && tmxi_sort(members, count, UINT64_MAX);
    for (size_t first = 0, end = 1; ok && first < count; first = end++) {
        while (end < count && members[end].key == members[first].key) {
            end++;
        }
        if (end - first > 1) {
            ok = rebuild_cluster(state, members + first, end - first, &made, taken);
        }
    }
    ok = ok && tmxi_shapes_copy_all(state->shapes, &made);
    tmxi_shapes_compact(state->shapes);
    tmxi_shapes_free(&made);
    free(members);
    return ok;
}

bool tmxi_join_slopes(const tmxi_cell_layer *layer, tmxi_shapes *shapes, const tmxi_runs *runs,
                      const tmxi_shape_options *options, tmxi_grid *taken, tmxi_issue *unjoined) {
    const tmxi_affine *plane = &options->lattice->plane;
    slope_search state = {.shapes = shapes,
                          .runs = runs,
                          .options = options,
                          .unjoined = unjoined,
                          .uniter = {.layer = layer, .options = options},
                          .cell = {plane->across.x, plane->down.y}};
    state.clusters = tmxi_sets_new(shapes->list.count);
    bool ok = state.clusters && list_edges(&state) && link_edges(&state);
    for (size_t i = 0; ok && i < state.edges.count; i++) {
        const edge *item = &state.edges.items[i];
        ok = item->follows || item->next == NONE || claim_for_slope(&state, item);
    }
    if (ok && state.joints.count) {
        absorb_boxes(&state);
        ok = join_overlapping_claims(&state) && rebuild_clusters(&state, taken);
    }
    free(state.edges.items);
    free(state.claims.items);
    free(state.clusters);
    tmxi_table_free(&state.joints);
    tmxi_uniter_free(&state.uniter);
    tmxi_area_free(&state.cluster);
    tmxi_shapes_free(&state.loops);
    tmxi_shapes_free(&state.pieces);
    return ok;
}
