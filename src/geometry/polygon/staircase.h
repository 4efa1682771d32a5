/* Turns the staircases of an outline of pixels into slopes. */
#pragma once

#include "geometry/polygon/shape.h"

/* Adds a simple loop within `tolerance` of a clockwise one that runs along the edges of pixels.
 * Edges that lie on the `frame` stay there, but for the last step of a slope. */
bool tmxi_smooth_staircases(const tmxi_corner *corners, size_t count, tmxi_bounds frame,
                            double tolerance, tmxi_shapes *loops);
