/* Union, difference and triangulation, by GEOS. It is loaded when it is first needed: to load it at
 * every start would slow a small map of whole cells by a third. */
#pragma once

#include "geometry/polygon/shape.h"

typedef enum {
    TMXI_CLIP_OK, /* A call that gave false all the same ran out of our own memory. */
    TMXI_CLIP_MISSING,
    TMXI_CLIP_NO_MEMORY,
    TMXI_CLIP_GAVE_UP
} tmxi_clip_status;

/* Zero is ready for use. It must not move once it is used. */
typedef struct {
    struct tmxi_geos *geos;
    tmxi_clip_status status;
    char reason[200]; /* GEOS's own words, if it gave up. */
} tmxi_clipper;

void tmxi_clipper_free(tmxi_clipper *clipper);

/* Adds the outline of `count` convex shapes as loops, each outer one before its holes. A segment
 * has the material of the last shape that lies along it. Corners move to multiples of `step`, in a
 * way that makes no loop cross another. */
bool tmxi_clip_union(tmxi_clipper *clipper, const tmxi_shapes *shapes, const tmxi_shape *first,
                     size_t count, double step, tmxi_shapes *loops);

/* Adds, as such loops, what is left of the first of some convex shapes without the others. */
bool tmxi_clip_difference(tmxi_clipper *clipper, const tmxi_shapes *shapes, tmxi_shapes *loops);

/* Adds triangles that fill such loops. Where a loop crosses itself, every other region is filled.
 */
bool tmxi_clip_triangles(tmxi_clipper *clipper, const tmxi_shapes *loops, tmxi_shapes *triangles);

/* Tells whether no such loop touches itself, or crosses another. */
bool tmxi_clip_are_valid(tmxi_clipper *clipper, const tmxi_shapes *loops, bool *are_sound);
