/* Takes the place of clip.c in a build without GEOS. */
#include "geometry/polygon/clip.h"

static bool miss(tmxi_clipper *clipper) {
    clipper->status = TMXI_CLIP_MISSING;
    return false;
}

void tmxi_clipper_free(tmxi_clipper *clipper) {
    *clipper = (tmxi_clipper){0};
}

bool tmxi_clip_union(tmxi_clipper *clipper, const tmxi_shapes *shapes, const tmxi_shape *first,
                     size_t count, double step, tmxi_shapes *loops) {
    (void)shapes, (void)first, (void)count, (void)step, (void)loops;
    return miss(clipper);
}

bool tmxi_clip_difference(tmxi_clipper *clipper, const tmxi_shapes *shapes, tmxi_shapes *loops) {
    (void)shapes, (void)loops;
    return miss(clipper);
}

bool tmxi_clip_triangles(tmxi_clipper *clipper, const tmxi_shapes *loops, tmxi_shapes *triangles) {
    (void)loops, (void)triangles;
    return miss(clipper);
}

bool tmxi_clip_are_valid(tmxi_clipper *clipper, const tmxi_shapes *loops, bool *are_sound) {
    (void)loops;
    *are_sound = false;
    return miss(clipper);
}
