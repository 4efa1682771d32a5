/* Takes the place of clip.c in a build without GEOS. */
#include "geometry/clip.h"

static bool miss(tmxi_clipper *clipper) {
    clipper->is_missing = true;
    return false;
}

void tmxi_clipper_free(tmxi_clipper *clipper) {
    *clipper = (tmxi_clipper){0};
}

bool tmxi_clip_union(tmxi_clipper *clipper, const tmxi_pieces *pieces, const tmxi_piece *first,
                     size_t count, tmxi_pieces *loops) {
    (void)pieces, (void)first, (void)count, (void)loops;
    return miss(clipper);
}

bool tmxi_clip_triangles(tmxi_clipper *clipper, const tmxi_pieces *loops, tmxi_pieces *triangles) {
    (void)loops, (void)triangles;
    return miss(clipper);
}

bool tmxi_clip_is_simple(tmxi_clipper *clipper, const tmxi_corner *corners, size_t count,
                         bool *is_simple) {
    (void)corners, (void)count;
    *is_simple = false;
    return miss(clipper);
}
