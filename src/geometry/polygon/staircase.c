/* Some corners are kept from the start: those on the frame, and the ends of flat stretches. Between
 * them, the method of Douglas and Peucker chooses. If that spoils the loop, as it may where the art
 * is thin, it is done again with half the tolerance. */
#include "geometry/polygon/staircase.h"

#include <stdlib.h>
#include <string.h>

#define SHORTEST_FLAT 4.0 /* Pixels. */

typedef struct {
    tmxi_point at;
    bool is_kept;
} mark;

typedef struct {
    const tmxi_corner *corners;
    size_t count;
    tmxi_bounds frame;
    double tolerance;
    mark *marks; /* Room for two for each corner. */
    size_t mark_count;
} smoother;

/* The corner so many steps on from another. */
static tmxi_point corner_at(const smoother *state, size_t index, int steps) {
    ptrdiff_t count = (ptrdiff_t)state->count;
    return state->corners[((ptrdiff_t)index + steps + 2 * count) % count].at;
}

/* The edge that ends so many steps on, where `way` is 1 for forwards and -1 for backwards. */
static tmxi_point edge_at(const smoother *state, size_t index, int way, int steps) {
    return tmxi_minus(corner_at(state, index, way * steps),
                      corner_at(state, index, way * (steps - 1)));
}

static double length_of(tmxi_point edge) {
    return fabs(edge.x) + fabs(edge.y);
}

static bool is_on_frame(const smoother *state, tmxi_point from, tmxi_point to) {
    const tmxi_bounds *frame = &state->frame;
    return from.x == to.x ? from.x == frame->least.x || from.x == frame->most.x
                          : from.y == frame->least.y || from.y == frame->most.y;
}

/* Whether the edge from a corner is much longer than the steps that go on from it. */
static bool is_flat(const smoother *state, size_t index, int way) {
    tmxi_point edge = edge_at(state, index, way, 1);
    double square = tmxi_dot(edge, edge);
    return length_of(edge) >= SHORTEST_FLAT * fmax(1, state->tolerance) &&
           square >= 3 * tmxi_dot(edge, edge_at(state, index, way, -1)) &&
           square >= 3 * tmxi_dot(edge, edge_at(state, index, way, 3));
}

/* The outline leaves the frame at a corner. If it does so as a staircase, the slope that the art
 * stands for may meet the frame one step further on, where the next tile's slope ends. */
static tmxi_point end_of_slope(const smoother *state, size_t index, int way) {
    tmxi_point at = corner_at(state, index, 0);
    tmxi_point tread = edge_at(state, index, way, 1);
    tmxi_point riser = edge_at(state, index, way, 2);
    tmxi_point next_tread = edge_at(state, index, way, 3);
    tmxi_point border = edge_at(state, index, -way, 1);
    if (tmxi_dot(tread, next_tread) <= 0 || tmxi_dot(riser, edge_at(state, index, way, 4)) <= 0 ||
        length_of(tread) >= 2 * length_of(next_tread)) {
        return at;
    }
    tmxi_point onward = tmxi_times(riser, -1 / length_of(riser));
    if (tmxi_dot(onward, border) > 0) { /* That takes a little of the art away. */
        bool is_whole_step = length_of(tread) >= length_of(next_tread);
        bool has_room =
            length_of(border) > 2 * length_of(riser) ||
            is_on_frame(state, corner_at(state, index, -way), corner_at(state, index, -2 * way));
        double shift = fmin(length_of(riser), length_of(border));
        return is_whole_step && has_room ? tmxi_plus(at, tmxi_times(onward, shift)) : at;
    }
    tmxi_point limit = onward.x + onward.y < 0 ? state->frame.least : state->frame.most;
    double to_corner = tmxi_dot(onward, tmxi_minus(limit, at));
    return to_corner <= fmin(state->tolerance, length_of(riser))
               ? tmxi_plus(at, tmxi_times(onward, to_corner))
               : at;
}

static void add_mark(smoother *state, tmxi_point at, bool is_kept) {
    state->marks[state->mark_count++] = (mark){.at = at, .is_kept = is_kept};
}

static void mark_corners(smoother *state) {
    state->mark_count = 0;
    for (size_t i = 0; i < state->count; i++) {
        tmxi_point at = corner_at(state, i, 0);
        bool leaves = is_on_frame(state, corner_at(state, i, -1), at);
        bool arrives = is_on_frame(state, at, corner_at(state, i, 1));
        if (leaves == arrives) {
            add_mark(state, at, leaves || is_flat(state, i, 1) || is_flat(state, i, -1));
        } else if (leaves) {
            add_mark(state, end_of_slope(state, i, 1), true);
            add_mark(state, at, false);
        } else {
            add_mark(state, at, false);
            add_mark(state, end_of_slope(state, i, -1), true);
        }
    }
}

/* Keeps the marks that are too far from the line between those kept before and after them. */
static void keep_farthest(const smoother *state, size_t start) {
    size_t count = state->mark_count;
    mark *marks = state->marks;
    for (size_t from = start; from < start + count;) {
        size_t to = from + 1;
        while (!marks[to % count].is_kept) {
            to++;
        }
        tmxi_point ends[] = {marks[from % count].at, marks[to % count].at};
        mark *farthest = NULL;
        double most = state->tolerance + TMXI_FLAT / 1000;
        for (size_t i = from + 1; i < to; i++) {
            tmxi_point at = marks[i % count].at;
            double distance = tmxi_distance(at, tmxi_same_point(ends[0], ends[1])
                                                    ? ends[0]
                                                    : tmxi_nearest_on(ends[0], ends[1], at));
            farthest = distance > most ? &marks[i % count] : farthest;
            most = fmax(most, distance);
        }
        if (farthest) {
            farthest->is_kept = true;
        } else {
            from = to;
        }
    }
}

static size_t smooth(smoother *state, tmxi_corner *out) {
    mark_corners(state);
    size_t start = 0;
    while (start < state->mark_count && !state->marks[start].is_kept) {
        start++;
    }
    start = start < state->mark_count ? start : 0;
    state->marks[start].is_kept = true;
    keep_farthest(state, start);
    size_t count = 0;
    for (size_t i = 0; i < state->mark_count; i++) {
        const mark *item = &state->marks[i];
        if (item->is_kept && !(count && tmxi_same_point(out[count - 1].at, item->at))) {
            out[count++] = (tmxi_corner){.at = item->at};
        }
    }
    return count - (count > 1 && tmxi_same_point(out[0].at, out[count - 1].at));
}

/* Whether two segments cross or touch. The coordinates are whole numbers, so this is exact. */
static bool meet(const tmxi_point one[2], const tmxi_point other[2]) {
    tmxi_bounds bounds[] = {TMXI_NO_BOUNDS, TMXI_NO_BOUNDS};
    double sides[] = {1, 1};
    for (size_t i = 0; i < 2; i++) {
        tmxi_bounds_add(&bounds[0], one[i]);
        tmxi_bounds_add(&bounds[1], other[i]);
        sides[0] *= tmxi_cross(tmxi_minus(one[1], one[0]), tmxi_minus(other[i], one[0]));
        sides[1] *= tmxi_cross(tmxi_minus(other[1], other[0]), tmxi_minus(one[i], other[0]));
    }
    return sides[0] <= 0 && sides[1] <= 0 && tmxi_bounds_meet(bounds[0], bounds[1]);
}

static bool is_simple(const tmxi_corner *corners, size_t count) {
    for (size_t i = 0; i < count; i++) {
        tmxi_point one[] = {corners[i].at, corners[i + 1 < count ? i + 1 : 0].at};
        for (size_t j = i + 2; j < count - (i == 0); j++) {
            tmxi_point other[] = {corners[j].at, corners[j + 1 < count ? j + 1 : 0].at};
            if (meet(one, other)) {
                return false;
            }
        }
    }
    return true;
}

bool tmxi_smooth_staircases(const tmxi_corner *corners, size_t count, tmxi_bounds frame,
                            double tolerance, tmxi_shapes *loops) {
    smoother state = {.corners = corners,
                      .count = count,
                      .frame = frame,
                      .tolerance = tolerance,
                      .marks = tmxi_allocate(2 * count, sizeof(mark))};
    tmxi_corner *out =
        state.marks ? tmxi_shapes_add(loops, (tmxi_shape){.kind = TMXI_LOOP}, 2 * count) : NULL;
    double area = tmxi_ring_area(corners, count);
    size_t kept = 0;
    while (out && !kept && count > 4 && state.tolerance >= 0.5) {
        kept = smooth(&state, out);
        kept = kept >= 3 && tmxi_ring_area(out, kept) > area / 2 && is_simple(out, kept) ? kept : 0;
        state.tolerance /= 2;
    }
    if (out && !kept) {
        memcpy(out, corners, (kept = count) * sizeof *out);
    }
    if (out) {
        kept = tmxi_ring_simplify(out, kept, true, TMXI_FLAT);
        loops->list.items[loops->list.count - 1].count = kept;
        loops->corners.count -= 2 * count - kept;
    }
    free(state.marks);
    return out != NULL;
}
