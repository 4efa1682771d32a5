/* Union and triangulation, by GEOS. It is loaded when it is first needed: to load it at every start
 * would slow a small map of whole cells by a third. */
#pragma once

#include "base/error.h"
#include "geometry/polygon/shape.h"

/* Zero is ready for use. */
typedef struct {
    struct tmxi_geos *geos;
    bool is_missing; /* A call gave false for want of GEOS, not of memory. */
} tmxi_clipper;

void tmxi_clipper_free(tmxi_clipper *clipper);

#ifdef TMXI_GEOS_FOLDER
#define TMXI_GEOS_REMEDY "install it (on Debian, libgeos-c1v5)"
#else
#define TMXI_GEOS_REMEDY "install it (on Debian, libgeos-dev) and build tmxcollider again"
#endif

/* Sets the error after a call that used the clipper has given false, and is false too. */
static inline bool tmxi_clipper_fail(const tmxi_clipper *clipper, const char *file,
                                     tmxc_error *error) {
    return clipper->is_missing ? TMXI_FAIL_ABOUT(error,
                                                 TMXI_ABOUT(TMXI_LIBRARY_MISSING, .file = file,
                                                            .setting = "full-cells",
                                                            .advice = ", or pass --full-cells"),
                                                 "the map's shapes need the library GEOS 3.10 or "
                                                 "later, which is missing; " TMXI_GEOS_REMEDY)
                               : tmxi_no_memory(error);
}

/* If GEOS itself gives up, each of these adds nothing, and gives true. */

/* Adds the outline of `count` convex shapes as loops, each outer one before its holes. A segment
 * has the material of the last shape that lies along it. Corners move to multiples of `step`, in a
 * way that makes no loop cross another. */
bool tmxi_clip_union(tmxi_clipper *clipper, const tmxi_shapes *shapes, const tmxi_shape *first,
                     size_t count, double step, tmxi_shapes *loops);

/* Adds triangles that fill such loops. Where a loop crosses itself, every other region is filled.
 */
bool tmxi_clip_triangles(tmxi_clipper *clipper, const tmxi_shapes *loops, tmxi_shapes *triangles);

/* Tells whether no such loop touches itself, or crosses another. */
bool tmxi_clip_are_valid(tmxi_clipper *clipper, const tmxi_shapes *loops, bool *are_sound);
