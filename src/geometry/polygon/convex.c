#include "geometry/polygon/convex.h"

#include "geometry/polygon/cracks.h"
#include "geometry/polygon/fit.h"
#include "geometry/polygon/join.h"

/* Cuts a convex ring into a fan of shapes from its first corner, all of about one size. */
static bool add_fan(const tmxi_corner *corners, tmxi_shape model, tmxi_shapes *out) {
    enum { MOST_TRIANGLES = TMXI_MOST_CORNERS - 2 };
    size_t triangles = model.count - 2;
    size_t parts = (triangles + MOST_TRIANGLES - 1) / MOST_TRIANGLES;
    model.kind = TMXI_CONVEX;
    for (size_t part = 0; part < parts; part++) {
        size_t first = 1 + triangles * part / parts;
        size_t count = 3 + triangles * (part + 1) / parts - first;
        tmxi_corner *added = tmxi_shapes_add(out, model, count);
        if (!added) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            added[i] = corners[i ? first + i - 1 : 0];
        }
    }
    return true;
}

static void straighten(tmxi_shapes *loops, double slack) {
    bool has_outer = false;
    for (size_t i = 0; i < loops->list.count; i++) {
        tmxi_shape *loop = &loops->list.items[i];
        tmxi_corner *corners = tmxi_corners_of(loops, loop);
        loop->count = tmxi_ring_simplify(corners, loop->count, true, slack);
        has_outer = loop->is_hole ? has_outer : loop->count >= 3;
        loop->count = has_outer && loop->count >= 3 ? loop->count : 0;
        if (!loop->is_hole && tmxi_ring_area(corners, loop->count) < 0) {
            tmxi_ring_reverse(corners, loop->count, true);
        }
    }
    tmxi_shapes_compact(loops);
}

static void weld(tmxi_shapes *loops, double metre) {
    for (size_t i = 0; i < loops->list.count; i++) {
        tmxi_shape *loop = &loops->list.items[i];
        loop->count =
            tmxi_ring_weld(tmxi_corners_of(loops, loop), loop->count, true, tmxi_fit_gap(metre));
    }
    straighten(loops, tmxi_fit_slack(metre));
}

/* Replaces `pieces`. `slack` is that of tmxi_join_rules. */
static bool cut(tmxi_clipper *clipper, const tmxi_shapes *loops, double slack,
                tmxi_shapes *pieces) {
    tmxi_shapes_clear(pieces);
    if (!loops->list.count) {
        return true;
    }
    const tmxi_shape *first = loops->list.items;
    if (loops->list.count == 1 &&
        tmxi_ring_is_convex(tmxi_corners_of(loops, first), first->count)) {
        return add_fan(tmxi_corners_of(loops, first), *first, pieces);
    }
    /* Sorted, so that the result does not depend on the order in which GEOS lists triangles. */
    return tmxi_clip_triangles(clipper, loops, pieces) && tmxi_shapes_sort(pieces) &&
           tmxi_join_convex(pieces, (tmxi_join_rules){.slack = slack});
}

/* The first cut has the fewest pieces. If they would crack, the second keeps more of them apart,
 * and the third also does without the outline's shortest sides. */
bool tmxi_convex_shapes(tmxi_clipper *clipper, tmxi_shapes *loops, double metre, tmxi_shapes *out) {
    double slack = tmxi_fit_slack(metre);
    straighten(loops, slack);
    tmxi_shapes pieces = {0};
    bool has_crack = false;
    bool ok = cut(clipper, loops, 0, &pieces) && tmxi_find_crack(&pieces, metre, &has_crack);
    if (ok && has_crack) {
        ok = cut(clipper, loops, slack, &pieces) && tmxi_find_crack(&pieces, metre, &has_crack);
    }
    if (ok && has_crack) {
        weld(loops, metre);
        ok = cut(clipper, loops, slack, &pieces);
    }
    ok = ok && tmxi_shapes_copy_all(out, &pieces);
    tmxi_shapes_free(&pieces);
    return ok;
}
