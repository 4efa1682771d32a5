#include "geometry/polygon/cracks.h"

#include "base/table.h"
#include "geometry/polygon/fit.h"

/* Counts the pieces at each vertex. */
static bool count_uses(const tmxi_shapes *pieces, tmxi_table *uses) {
    for (size_t p = 0; p < pieces->list.count; p++) {
        const tmxi_shape *piece = &pieces->list.items[p];
        for (size_t i = 0; i < piece->count; i++) {
            uint64_t *count =
                tmxi_table_slot(uses, tmxi_vertex_key(piece, tmxi_corners_of(pieces, piece)[i].at));
            if (!count) {
                return false;
            }
            ++*count;
        }
    }
    return true;
}

static bool has_corner(const tmxi_shapes *one, tmxi_point at) {
    bool found = false;
    for (size_t i = 0; i < one->list.items->count; i++) {
        found |= tmxi_same_point(one->corners.items[i].at, at);
    }
    return found;
}

/* `before` and `after` each hold one piece. A sliver with a corner of its own only sticks out. */
static bool opens_crack(const tmxi_shapes *before, const tmxi_shapes *after,
                        const tmxi_table *uses) {
    const tmxi_shape *piece = before->list.items;
    size_t shared_and_lost = 0;
    for (size_t i = 0; i < piece->count; i++) {
        tmxi_point at = before->corners.items[i].at;
        shared_and_lost +=
            tmxi_table_get(uses, tmxi_vertex_key(piece, at)) > 1 && !has_corner(after, at);
    }
    return after->list.items->count ? shared_and_lost > 0 : shared_and_lost == piece->count;
}

bool tmxi_find_crack(const tmxi_shapes *pieces, double metre, bool *has_crack) {
    *has_crack = false;
    if (pieces->list.count < 2) {
        return true;
    }
    tmxi_table uses = {0};
    tmxi_shapes before = {0};
    tmxi_shapes after = {0};
    bool ok = count_uses(pieces, &uses);
    for (size_t p = 0; ok && !*has_crack && p < pieces->list.count; p++) {
        const tmxi_shape *piece = &pieces->list.items[p];
        tmxi_shapes_clear(&before);
        tmxi_shapes_clear(&after);
        ok = tmxi_shapes_copy(&before, pieces, piece) && tmxi_shapes_copy(&after, pieces, piece);
        if (ok) {
            before.list.items->count =
                tmxi_ring_simplify(before.corners.items, piece->count, true, TMXI_FLAT);
            after.list.items->count =
                tmxi_fit(TMXI_CONVEX, after.corners.items, piece->count, metre);
            *has_crack = opens_crack(&before, &after, &uses);
        }
    }
    tmxi_table_free(&uses);
    tmxi_shapes_free(&before);
    tmxi_shapes_free(&after);
    return ok;
}
