#include "geometry/polygon/convex.h"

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

bool tmxi_convex_shapes(tmxi_clipper *clipper, tmxi_shapes *loops, double slack, tmxi_shapes *out) {
    straighten(loops, slack);
    if (!loops->list.count) {
        return true;
    }
    const tmxi_shape *first = loops->list.items;
    if (loops->list.count == 1 &&
        tmxi_ring_is_convex(tmxi_corners_of(loops, first), first->count)) {
        return add_fan(tmxi_corners_of(loops, first), *first, out);
    }
    tmxi_shapes parts = {0};
    /* Sorted, so that the result does not depend on the order in which GEOS lists triangles. */
    bool ok = tmxi_clip_triangles(clipper, loops, &parts) && tmxi_shapes_sort(&parts) &&
              tmxi_join_convex(&parts, NULL) && tmxi_shapes_copy_all(out, &parts);
    tmxi_shapes_free(&parts);
    return ok;
}
