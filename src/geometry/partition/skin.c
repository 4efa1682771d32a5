#include "geometry/partition/skin.h"

enum {
    BEVEL = 8,           /* A skin's ends lean in by this many depths, to fit a sharp corner. */
    POINTS_A_LENGTH = 4, /* On its back, for cuts to end at. */
    MOST_POINTS = 1000000
};

static bool add_corner(tmxi_shapes *rest, tmxi_point at) {
    return TMXI_PUSH(rest->corners, (tmxi_corner){.at = tmxi_quantize_point(at)});
}

/* Adds the back of one side's skin to the corners of `rest`. */
static bool peel(tmxi_shape model, tmxi_point from, tmxi_point to, tmxi_skin skin,
                 tmxi_shapes *pieces, tmxi_shapes *rest) {
    double length = tmxi_distance(from, to);
    tmxi_point along = {(to.x - from.x) / length, (to.y - from.y) / length};
    tmxi_point back = tmxi_plus(from, tmxi_times((tmxi_point){-along.y, along.x}, skin.depth));
    double bevel = fmin(BEVEL * skin.depth, length / 4);
    double step = fmax(fmax(skin.length / POINTS_A_LENGTH, 2 * skin.depth), length / MOST_POINTS);
    const tmxi_point corners[] = {from, to, tmxi_plus(back, tmxi_times(along, length - bevel)),
                                  tmxi_plus(back, tmxi_times(along, bevel))};
    model.kind = TMXI_CONVEX;
    bool ok = tmxi_shapes_add_points(pieces, model, corners, 4) && add_corner(rest, corners[3]);
    for (int i = 1; ok && (i + 0.5) * step < length - 2 * bevel; i++) {
        ok = add_corner(rest, tmxi_plus(back, tmxi_times(along, bevel + i * step)));
    }
    return ok && add_corner(rest, corners[2]);
}

bool tmxi_peel_skins(const tmxi_shapes *shapes, const tmxi_shape *rings, size_t count,
                     tmxi_skin skin, tmxi_shapes *pieces, tmxi_shapes *rest) {
    bool ok = true;
    for (size_t r = 0; ok && r < count; r++) {
        const tmxi_corner *corners = tmxi_corners_of(shapes, &rings[r]);
        tmxi_shape ring = rings[r];
        ring.first = rest->corners.count;
        for (size_t i = 0; ok && i < ring.count; i++) {
            tmxi_point to = corners[(i + 1) % ring.count].at;
            ok = add_corner(rest, corners[i].at) &&
                 (tmxi_distance(corners[i].at, to) <= skin.length ||
                  peel(ring, corners[i].at, to, skin, pieces, rest));
        }
        ring.count = rest->corners.count - ring.first;
        ok = ok && TMXI_PUSH(rest->list, ring);
    }
    return ok;
}
