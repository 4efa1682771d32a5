/* Takes convex areas out of a line or a convex shape. */
#pragma once

#include "geometry/polygon/clip.h"

/* Adds to `left` what remains of the first of `figures` without all the others. None is a circle.
 * Boxes that are taken out of a box leave boxes. It adds to *work a measure of its effort, and does
 * nothing more once that is over TMXI_MAX_WORK. `metre` is in pixels. */
bool tmxi_subtract(tmxi_clipper *clipper, const tmxi_shapes *figures, double metre, uint64_t *work,
                   tmxi_shapes *left);
