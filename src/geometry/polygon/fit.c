#include "geometry/polygon/fit.h"

#include <string.h>

/* In metres. Each is a little above Box2D's own limit, since it computes in single precision. */
#define LEAST_BULGE 0.011   /* v3's hull drops corners below twice its linear slop of 0.005. */
#define LEAST_GAP 0.021     /* It welds corners closer than four times that. */
#define LEAST_SEGMENT 0.006 /* A chain's segment must be longer than the slop. */
#define LEAST_AREA 1e-6     /* Box2D 2.4 asserts on an area below FLT_EPSILON. */

/* A polygon that keeps less of its area than this is rejected as a sliver. */
#define LEAST_SHARE_KEPT 0.6

double tmxi_fit_slack(double metre) {
    return fmax(LEAST_BULGE * metre, 2 * TMXI_FLAT);
}

double tmxi_fit_gap(double metre) {
    return LEAST_GAP * metre;
}

static double least_segment(double metre) {
    return fmax(LEAST_SEGMENT * metre, 2 * TMXI_FLAT);
}

bool tmxi_fit_is_too_thin(const tmxi_shapes *shapes, const tmxi_shape *shape, double metre,
                          bool for_chain) {
    tmxi_bounds box = tmxi_ring_bounds(tmxi_corners_of(shapes, shape), shape->count);
    double least = for_chain ? least_segment(metre) : tmxi_fit_gap(metre);
    return box.most.x - box.least.x < least || box.most.y - box.least.y < least;
}

static bool has_side_below(const tmxi_corner *corners, size_t count, double least) {
    bool found = false;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        found |= tmxi_distance(corners[before].at, corners[i].at) < least;
    }
    return found;
}

bool tmxi_fit_holds_loop(const tmxi_corner *corners, size_t count, double metre) {
    return count > 3 && !has_side_below(corners, count, least_segment(metre));
}

size_t tmxi_fit_outline(tmxi_corner *corners, size_t count, double metre) {
    count = tmxi_ring_simplify(corners, count, true, TMXI_FLAT);
    count = tmxi_ring_simplify(corners, count, true, tmxi_fit_slack(metre));
    while (count > 2 && has_side_below(corners, count, tmxi_fit_gap(metre))) {
        count = tmxi_ring_weld(corners, count, true, tmxi_fit_gap(metre));
        count = tmxi_ring_simplify(corners, count, true, tmxi_fit_slack(metre));
    }
    return count;
}

bool tmxi_fit_is_hairline(const tmxi_corner *corners, size_t count, double metre) {
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        length += tmxi_distance(corners[i].at, corners[(i + 1) % count].at);
    }
    return -2 * tmxi_ring_area(corners, count) <= LEAST_GAP * metre * length;
}

double tmxi_fit_step(double metre) {
    int exponent = 0;
    frexp(least_segment(metre), &exponent);
    return ldexp(1, exponent);
}

/* The corner that Box2D would reject and whose removal loses least area; or `count` if none. */
static size_t find_unfit(const tmxi_corner *corners, size_t count, double metre) {
    size_t worst = count;
    double worst_area = HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        tmxi_point before = corners[(i + count - 1) % count].at;
        tmxi_point after = corners[(i + 1) % count].at;
        double bulge = tmxi_ring_bulge(before, corners[i].at, after);
        bool is_unfit = bulge < tmxi_fit_slack(metre);
        for (size_t other = 0; !is_unfit && other < count; other++) {
            is_unfit =
                other != i && tmxi_distance(corners[i].at, corners[other].at) < LEAST_GAP * metre;
        }
        if (is_unfit && bulge * tmxi_distance(before, after) < worst_area) {
            worst = i;
            worst_area = bulge * tmxi_distance(before, after);
        }
    }
    return worst;
}

static size_t fit_convex(tmxi_corner *corners, size_t count, double metre) {
    count = tmxi_ring_simplify(corners, count, true, TMXI_FLAT);
    double area = tmxi_ring_area(corners, count);
    if (tmxi_ring_is_upright_box(corners, count)) { /* The box helpers skip the hull. */
        return area >= LEAST_AREA * metre * metre ? count : 0;
    }
    for (size_t unfit; count >= 3 && (unfit = find_unfit(corners, count, metre)) < count;) {
        memmove(corners + unfit, corners + unfit + 1, (--count - unfit) * sizeof *corners);
    }
    return count >= 3 && tmxi_ring_area(corners, count) >= LEAST_SHARE_KEPT * area ? count : 0;
}

static size_t fit_chain(tmxi_corner *corners, size_t count, bool is_closed, double metre) {
    for (size_t before = count + 1; count < before;) {
        before = count;
        count = tmxi_ring_simplify(corners, count, is_closed, TMXI_FLAT);
        count = tmxi_ring_weld(corners, count, is_closed, least_segment(metre));
    }
    if (!is_closed) {
        return count >= 2 ? count : 0;
    }
    if (count != 3) {
        return count > 3 ? count : 0;
    }
    size_t side = tmxi_ring_longest_side(corners, 3); /* It will be split in two. */
    return tmxi_distance(corners[side].at, corners[(side + 1) % 3].at) >= 2 * least_segment(metre)
               ? count
               : 0;
}

size_t tmxi_fit(tmxi_shape_kind kind, tmxi_corner *corners, size_t count, double metre) {
    if (kind == TMXI_CIRCLE) {
        double width = (corners[1].at.x - corners[0].at.x) / metre;
        return width * width >= LEAST_AREA ? count : 0;
    }
    return kind == TMXI_CONVEX ? fit_convex(corners, count, metre)
                               : fit_chain(corners, count, kind == TMXI_LOOP, metre);
}

bool tmxi_fit_holds_cells(const tmxi_lattice *lattice, bool as_chains, double metre) {
    tmxi_corner corners[TMXI_MOST_CELL_CORNERS];
    size_t count = tmxi_cell_ring(lattice, corners);
    count = tmxi_ring_simplify(corners, count, true, TMXI_FLAT);
    return tmxi_fit(as_chains ? TMXI_LOOP : TMXI_CONVEX, corners, count, metre) == count;
}
