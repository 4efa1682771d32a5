#include "geometry/polygon/clip_error.h"

#ifdef TMXI_GEOS_FOLDER
#define REMEDY "install it (on Debian, libgeos-c1v5)"
#else
#define REMEDY "install it (on Debian, libgeos-dev) and build tmxcollider again"
#endif

bool tmxi_clipper_recover(tmxi_clipper *clipper) {
    if (clipper->status != TMXI_CLIP_GAVE_UP) {
        return false;
    }
    clipper->status = TMXI_CLIP_OK;
    return true;
}

bool tmxi_clipper_fail(const tmxi_clipper *clipper, tmxi_subject subject, const char *shapes,
                       tmxc_error *error) {
    if (clipper->status == TMXI_CLIP_MISSING) {
        return TMXI_FAIL_ABOUT(error,
                               TMXI_ABOUT(TMXI_LIBRARY_MISSING, .file = subject.file,
                                          .setting = "full-cells",
                                          .advice = ", or pass --full-cells"),
                               "the map's shapes need the library GEOS 3.10 or later, which is "
                               "missing; " REMEDY);
    }
    if (clipper->status == TMXI_CLIP_GAVE_UP) {
        subject.code = TMXI_GEOMETRY_FAILED;
        return TMXI_FAIL_ABOUT(error, &subject,
                               "the library GEOS failed on %s (%s); redraw it as simpler shapes "
                               "that do not cross themselves",
                               shapes, clipper->reason);
    }
    return tmxi_no_memory(error);
}
