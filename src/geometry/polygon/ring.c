#include "geometry/polygon/ring.h"

double tmxi_ring_area(const tmxi_corner *corners, size_t count) {
    double twice = 0;
    for (size_t i = 2; i < count; i++) {
        twice += tmxi_cross(tmxi_minus(corners[i - 1].at, corners[0].at),
                            tmxi_minus(corners[i].at, corners[0].at));
    }
    return twice / 2;
}

size_t tmxi_ring_longest_side(const tmxi_corner *corners, size_t count) {
    size_t longest = 0;
    for (size_t i = 1; i < count; i++) {
        if (tmxi_distance(corners[i].at, corners[(i + 1) % count].at) >
            tmxi_distance(corners[longest].at, corners[(longest + 1) % count].at)) {
            longest = i;
        }
    }
    return longest;
}

double tmxi_ring_bulge(tmxi_point before, tmxi_point corner, tmxi_point after) {
    double base = tmxi_distance(before, after);
    return base > 0 ? tmxi_cross(tmxi_minus(corner, before), tmxi_minus(after, before)) / base : 0;
}

double tmxi_ring_depth(const tmxi_corner *corners, size_t count, tmxi_point point) {
    double depth = HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        depth = fmin(depth, -tmxi_ring_bulge(corners[i].at, point, corners[(i + 1) % count].at));
    }
    return depth;
}

tmxi_point tmxi_nearest_on(tmxi_point from, tmxi_point to, tmxi_point point) {
    tmxi_point delta = tmxi_minus(to, from);
    double along = tmxi_dot(tmxi_minus(point, from), delta);
    if (along <= 0 || along >= tmxi_dot(delta, delta)) {
        return along <= 0 ? from : to;
    }
    return tmxi_plus(from, tmxi_times(delta, along / tmxi_dot(delta, delta)));
}

bool tmxi_ring_is_convex(const tmxi_corner *corners, size_t count) {
    size_t tops = 0; /* A star also turns right at every corner, but has several local tops. */
    for (size_t i = 0; i < count; i++) {
        tmxi_point before = corners[(i + count - 1) % count].at;
        tmxi_point after = corners[(i + 1) % count].at;
        if (tmxi_ring_bulge(before, corners[i].at, after) <= 0) {
            return false;
        }
        tops +=
            tmxi_point_precedes(corners[i].at, before) && tmxi_point_precedes(corners[i].at, after);
    }
    return tops == 1;
}

bool tmxi_ring_is_upright_box(const tmxi_corner *corners, size_t count) {
    if (count != 4) {
        return false;
    }
    size_t first = corners[0].at.y == corners[1].at.y ? 0 : 1;
    tmxi_point a = corners[first].at;
    tmxi_point b = corners[first + 1].at;
    tmxi_point c = corners[first + 2].at;
    tmxi_point d = corners[(first + 3) % 4].at;
    return a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x;
}

tmxi_bounds tmxi_ring_bounds(const tmxi_corner *corners, size_t count) {
    tmxi_bounds bounds = {corners[0].at, corners[0].at};
    for (size_t i = 1; i < count; i++) {
        tmxi_bounds_add(&bounds, corners[i].at);
    }
    return bounds;
}

static void reverse_array(tmxi_corner *corners, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        tmxi_corner corner = corners[i];
        corners[i] = corners[count - 1 - i];
        corners[count - 1 - i] = corner;
    }
}

static void rotate_to(tmxi_corner *corners, size_t count, size_t first) {
    if (first) {
        reverse_array(corners, first);
        reverse_array(corners + first, count - first);
        reverse_array(corners, count);
    }
}

void tmxi_ring_reverse(tmxi_corner *corners, size_t count, bool is_closed) {
    if (count < 2) {
        return;
    }
    reverse_array(corners + is_closed, count - is_closed);
    uint32_t first = corners[0].material;
    for (size_t i = 1; i < count; i++) {
        corners[i - 1].material = corners[i].material;
    }
    corners[count - 1].material = first;
}

void tmxi_ring_start_at_top(tmxi_corner *corners, size_t count) {
    size_t top = 0;
    for (size_t i = 1; i < count; i++) {
        top = tmxi_point_precedes(corners[i].at, corners[top].at) ? i : top;
    }
    rotate_to(corners, count, top);
}

static bool passes_near(tmxi_point from, tmxi_point to, const tmxi_corner *corners, size_t count,
                        double slack) {
    tmxi_point way = tmxi_minus(to, from);
    double far_off =
        4 * slack * slack * tmxi_dot(way, way); /* Most corners are plainly off the line. */
    while (count--) {
        tmxi_point point = corners[count].at;
        double aside = tmxi_cross(way, tmxi_minus(point, from));
        if (aside * aside > far_off ||
            tmxi_distance(point, tmxi_nearest_on(from, to, point)) > slack) {
            return false;
        }
    }
    return true;
}

/* A new segment is checked against every corner that it replaces, or a gentle curve would drift. It
 * replaces at most MOST_AT_A_TIME, which keeps the cost linear. The first corner stays. */
static size_t straighten_once(tmxi_corner *corners, size_t count, bool is_closed, double slack) {
    enum { MOST_AT_A_TIME = 64 };
    size_t kept = 1;
    size_t dropped = 0;
    for (size_t i = 1; i < count; i++) {
        const tmxi_corner *last = &corners[kept - 1];
        if ((is_closed || i + 1 < count) && dropped < MOST_AT_A_TIME &&
            corners[i].material == last->material &&
            passes_near(last->at, corners[(i + 1) % count].at, &corners[i - dropped], dropped + 1,
                        slack)) {
            dropped++;
        } else {
            corners[kept++] = corners[i];
            dropped = 0;
        }
    }
    return kept;
}

size_t tmxi_ring_simplify(tmxi_corner *corners, size_t count, bool is_closed, double slack) {
    if (is_closed) {
        tmxi_ring_start_at_top(corners, count);
    }
    for (size_t before = count + 1; count > 2 && count < before;) {
        before = count;
        count = straighten_once(corners, count, is_closed, slack);
        if (is_closed && count > 2 && corners[0].material == corners[count - 1].material &&
            passes_near(corners[count - 1].at, corners[1].at, corners, 1, slack)) {
            rotate_to(corners, count--, 1);
        }
    }
    return count;
}

size_t tmxi_ring_weld(tmxi_corner *corners, size_t count, bool is_closed, double least) {
    if (!count) {
        return 0;
    }
    tmxi_corner end = corners[is_closed ? 0 : count - 1];
    size_t kept = 1;
    for (size_t i = 1; i < count - !is_closed; i++) {
        if (tmxi_distance(corners[kept - 1].at, corners[i].at) < least) {
            corners[kept - 1].material = corners[i].material;
        } else {
            corners[kept++] = corners[i];
        }
    }
    while (kept > 1 && tmxi_distance(corners[kept - 1].at, end.at) < least) {
        kept--;
    }
    if (!is_closed && tmxi_distance(corners[kept - 1].at, end.at) >= least) {
        corners[kept++] = end;
    }
    return kept;
}
