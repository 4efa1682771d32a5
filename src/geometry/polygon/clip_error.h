/* What to do after a call that used a clipper has given false. */
#pragma once

#include "base/error.h"
#include "geometry/polygon/clip.h"

/* For a caller that has another way, which loses nothing. If GEOS only gave up on the shapes, this
 * makes the clipper usable again, and is true. */
bool tmxi_clipper_recover(tmxi_clipper *clipper);

/* Sets the error, and is false. `subject` needs no code, and `shapes` is words for them. */
bool tmxi_clipper_fail(const tmxi_clipper *clipper, tmxi_subject subject, const char *shapes,
                       tmxc_error *error);
