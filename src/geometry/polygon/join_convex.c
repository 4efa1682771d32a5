/* Hertel-Mehlhorn: remove an edge between two shapes if both its ends stay convex. The longest go
 * first, which removes the thin triangles. It works on half-edges: each corner's index is also that
 * of the edge that starts there, and a shape's edges are a doubly linked ring. */
#include "geometry/polygon/join.h"

#include <stdlib.h>

#include "geometry/grid/sets.h"

#define NONE UINT32_MAX

enum { MOST_ROUNDS = 4, MOST_PROBES = 4096 };

typedef struct {
    uint32_t before, after, twin;
    uint32_t shape; /* NONE once it is removed. */
    bool turns;
} half_edge;

typedef TMXI_ARRAY(tmxi_pair) pairs;

typedef struct {
    const tmxi_shapes *shapes;
    tmxi_join_rules rules;
    half_edge *edges;
    uint32_t *sets, *turn_counts; /* For each shape: union-find parent, and true corners. */
    bool *has_faint;              /* For each shape: a join has given it a faint corner. */
    pairs shared;                 /* One edge of each pair of twins, in the order to try them. */
} joiner;

static tmxi_point start_of(const joiner *state, uint32_t index) {
    return state->shapes->corners.items[index].at;
}

static tmxi_point end_of(const joiner *state, uint32_t index) {
    return start_of(state, state->edges[index].after);
}

typedef enum { STRAIGHT, TURNING, CONCAVE } bend;

static bend bend_between(const joiner *state, uint32_t into, uint32_t out) {
    tmxi_point before = start_of(state, into);
    tmxi_point corner = start_of(state, out);
    tmxi_point after = end_of(state, out);
    double bulge = tmxi_ring_bulge(before, corner, after);
    if (fabs(bulge) > TMXI_FLAT) {
        return bulge > 0 ? TURNING : CONCAVE;
    }
    return tmxi_dot(tmxi_minus(corner, before), tmxi_minus(after, corner)) > 0 ? STRAIGHT : CONCAVE;
}

/* Whether an edge lies along another shape, or along the border of another solid cell. */
static bool has_neighbour(const joiner *state, uint32_t index) {
    const tmxi_join_rules *rules = &state->rules;
    if (state->edges[index].twin != NONE || !rules->cells) {
        return state->edges[index].twin != NONE;
    }
    tmxi_point from = start_of(state, index);
    tmxi_point way = tmxi_minus(end_of(state, index), from);
    double length = fmax(sqrt(tmxi_dot(way, way)), TMXI_FLAT);
    tmxi_point outward = tmxi_times((tmxi_point){way.y, -way.x}, TMXI_FLAT / length);
    double cell_size = sqrt(fabs(tmxi_determinant(&rules->lattice->plane)));
    int probes = (int)fmin(ceil(2 * length / cell_size), MOST_PROBES);
    for (int i = 0; i < probes; i++) {
        tmxi_point at = tmxi_plus(from, tmxi_times(way, (i + 0.5) / probes));
        tmxi_cell inner = tmxi_lattice_cell_at(rules->lattice, tmxi_minus(at, outward));
        tmxi_cell outer = tmxi_lattice_cell_at(rules->lattice, tmxi_plus(at, outward));
        if ((inner.x != outer.x || inner.y != outer.y) &&
            tmxi_run_at(rules->cells, outer.x, outer.y)) {
            return true;
        }
    }
    return false;
}

/* A faint corner is so nearly straight that Box2D would drop it. */
static bool is_faint(const joiner *state, uint32_t into, uint32_t out) {
    double bulge = tmxi_ring_bulge(start_of(state, into), start_of(state, out), end_of(state, out));
    return bulge > TMXI_FLAT && bulge < state->rules.slack;
}

/* Whether to link two edges would leave a faint corner on a straight side that has a neighbour. */
static bool would_crack(const joiner *state, uint32_t into, uint32_t out) {
    const half_edge *edges = state->edges;
    uint32_t first = into;
    uint32_t last = out;
    bool touches = has_neighbour(state, into) || has_neighbour(state, out);
    while (!edges[first].turns && edges[first].before != into) {
        first = edges[first].before;
        touches |= has_neighbour(state, first);
    }
    while (!edges[edges[last].after].turns && edges[last].after != out) {
        last = edges[last].after;
        touches |= has_neighbour(state, last);
    }
    return touches && (bend_between(state, into, out) == TURNING
                           ? is_faint(state, into, out)
                           : is_faint(state, edges[first].before, first) ||
                                 is_faint(state, last, edges[last].after));
}

static bool may_join_across(const tmxi_collision_class *kind, tmxi_point from, tmxi_point to) {
    return !kind->is_one_way || (tmxi_joins_sideways(kind) ? from.x == to.x : from.y == to.y);
}

static bool link_shape(joiner *state, uint32_t index, pairs *keyed) {
    const tmxi_collision_class *classes = state->rules.classes;
    const tmxi_shape *shape = &state->shapes->list.items[index];
    uint32_t first = (uint32_t)shape->first;
    uint32_t count = (uint32_t)shape->count;
    for (uint32_t i = 0; i < count; i++) {
        state->edges[first + i] = (half_edge){.before = first + (i + count - 1) % count,
                                              .after = first + (i + 1) % count,
                                              .twin = NONE,
                                              .shape = index};
    }
    if (shape->kind != TMXI_CONVEX || (classes && tmxi_shape_is_box(state->shapes, shape))) {
        return true;
    }
    for (uint32_t i = first; i < first + count; i++) {
        state->edges[i].turns = bend_between(state, state->edges[i].before, i) != STRAIGHT;
        state->turn_counts[index] += state->edges[i].turns;
        tmxi_point from = start_of(state, i);
        tmxi_point to = end_of(state, i);
        tmxi_pair entry = {tmxi_vertex_key(shape, from) + tmxi_vertex_key(shape, to), i};
        if ((!classes || may_join_across(&classes[shape->material], from, to)) &&
            !TMXI_PUSH(*keyed, entry)) {
            return false;
        }
    }
    return true;
}

static void pair_up(const joiner *state, uint32_t one, uint32_t other) {
    half_edge *edges = state->edges;
    const tmxi_shape *list = state->shapes->list.items;
    if (edges[one].twin == NONE && edges[other].twin == NONE &&
        tmxi_same_point(start_of(state, one), end_of(state, other)) &&
        tmxi_same_point(end_of(state, one), start_of(state, other)) &&
        tmxi_shapes_alike(&list[edges[one].shape], &list[edges[other].shape])) {
        edges[one].twin = other;
        edges[other].twin = one;
    }
}

/* Of equally long edges, those of one slant go first, so that a field of tiles joins into rows. */
static uint64_t rank_of(const joiner *state, uint32_t index) {
    tmxi_point delta = tmxi_minus(end_of(state, index), start_of(state, index));
    double length = round(sqrt(tmxi_dot(delta, delta)) / TMXI_FLAT);
    return ~tmxi_number_key(length) << 1 | (delta.x * delta.y > 0);
}

static bool find_twins(joiner *state) {
    pairs keyed = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < state->shapes->list.count; i++) {
        ok = link_shape(state, i, &keyed);
    }
    ok = ok && tmxi_sort(keyed.items, keyed.count, UINT64_MAX);
    for (size_t i = 1; ok && i < keyed.count; i++) {
        if (keyed.items[i].key == keyed.items[i - 1].key) {
            pair_up(state, (uint32_t)keyed.items[i - 1].value, (uint32_t)keyed.items[i].value);
        }
    }
    free(keyed.items);
    for (uint32_t i = 0; ok && i < state->shapes->corners.count; i++) {
        uint32_t twin = state->edges[i].twin;
        if (twin != NONE && twin > i) {
            ok = TMXI_PUSH(state->shared, (tmxi_pair){rank_of(state, i), i});
        }
    }
    return ok && tmxi_sort(state->shared.items, state->shared.count, UINT64_MAX);
}

/* Two shapes may share several collinear edges. Returns the first of the stretch with `index`. */
static uint32_t first_shared(const half_edge *edges, uint32_t index) {
    while (!edges[index].turns && !edges[edges[edges[index].twin].after].turns &&
           edges[edges[index].before].twin == edges[edges[index].twin].after) {
        index = edges[index].before;
    }
    return index;
}

static bool try_to_remove(const joiner *state, uint32_t index) {
    half_edge *edges = state->edges;
    if (edges[index].shape == NONE) {
        return false;
    }
    uint32_t sides[] = {tmxi_sets_root(state->sets, edges[index].shape),
                        tmxi_sets_root(state->sets, edges[edges[index].twin].shape)};
    if (sides[0] == sides[1]) {
        return false;
    }
    uint32_t firsts[] = {first_shared(edges, index), first_shared(edges, edges[index].twin)};
    uint32_t outs[] = {edges[edges[firsts[0]].twin].after, edges[edges[firsts[1]].twin].after};
    uint32_t turn_count = state->turn_counts[sides[0]] + state->turn_counts[sides[1]];
    bool has_faint = state->has_faint[sides[0]] || state->has_faint[sides[1]];
    bend bends[2];
    for (int i = 0; i < 2; i++) {
        bends[i] = bend_between(state, edges[firsts[i]].before, outs[i]);
        has_faint |= is_faint(state, edges[firsts[i]].before, outs[i]);
        turn_count += bends[i] == TURNING;
        turn_count -= (uint32_t)(edges[firsts[i]].turns + edges[outs[i]].turns);
    }
    if (bends[0] == CONCAVE || bends[1] == CONCAVE || turn_count > TMXI_MOST_CORNERS ||
        (has_faint && (would_crack(state, edges[firsts[0]].before, outs[0]) ||
                       would_crack(state, edges[firsts[1]].before, outs[1])))) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        for (uint32_t removed = firsts[i]; removed != outs[1 - i]; removed = edges[removed].after) {
            edges[removed].shape = NONE;
        }
    }
    for (int i = 0; i < 2; i++) {
        uint32_t into = edges[outs[i]].before = edges[firsts[i]].before;
        edges[into].after = outs[i];
        edges[outs[i]].turns = bends[i] == TURNING;
    }
    uint32_t root = tmxi_sets_join(state->sets, sides[0], sides[1]);
    state->turn_counts[root] = turn_count;
    state->has_faint[root] = has_faint;
    return true;
}

static bool write_rings(const joiner *state, tmxi_shapes *joined) {
    half_edge *edges = state->edges;
    for (size_t p = 0; p < state->shapes->list.count; p++) {
        tmxi_shape model = state->shapes->list.items[p];
        for (uint32_t first = (uint32_t)model.first; first < model.first + model.count; first++) {
            size_t count = 0;
            bool is_joined = false;
            for (uint32_t i = first; edges[i].shape != NONE; i = edges[i].after, count++) {
                is_joined |= edges[i].shape != p;
                edges[i].shape = NONE;
            }
            if (!count) {
                continue;
            }
            model.is_sliver &= !is_joined;
            model.cells = is_joined ? (tmxi_rect){0} : model.cells;
            tmxi_corner *corners = tmxi_shapes_add(joined, model, count);
            if (!corners) {
                return false;
            }
            for (uint32_t i = first; count--; i = edges[i].after) {
                *corners++ = state->shapes->corners.items[i];
            }
        }
    }
    return true;
}

bool tmxi_join_convex(tmxi_shapes *shapes, tmxi_join_rules rules) {
    if (shapes->list.count < 2) {
        return true;
    }
    joiner state = {.shapes = shapes,
                    .rules = rules,
                    .edges = tmxi_allocate(shapes->corners.count, sizeof(half_edge)),
                    .sets = tmxi_sets_new(shapes->list.count),
                    .turn_counts = tmxi_allocate(shapes->list.count, sizeof(uint32_t)),
                    .has_faint = tmxi_allocate(shapes->list.count, sizeof(bool))};
    bool ok = shapes->corners.count < NONE && state.edges && state.sets && state.turn_counts &&
              state.has_faint && find_twins(&state);
    bool has_joined = false;
    for (int round = 0, removed = 1; ok && removed && round < MOST_ROUNDS; round++) {
        removed = 0;
        for (size_t i = 0; i < state.shared.count; i++) {
            removed |= try_to_remove(&state, (uint32_t)state.shared.items[i].value);
        }
        has_joined |= removed;
    }
    if (has_joined) {
        tmxi_shapes joined = {0};
        ok = write_rings(&state, &joined);
        tmxi_shapes_free(shapes);
        *shapes = joined;
    }
    free(state.edges);
    free(state.sets);
    free(state.turn_counts);
    free(state.has_faint);
    free(state.shared.items);
    return ok;
}
