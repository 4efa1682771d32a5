/* The four directions on screen. */
#pragma once

#include "base/plane.h"

/* Clockwise. */
typedef enum { TMXI_UP, TMXI_RIGHT, TMXI_DOWN, TMXI_LEFT, TMXI_DIRECTIONS } tmxi_direction;

const char *tmxi_direction_name(tmxi_direction direction);
tmxi_direction tmxi_direction_named(const char *name); /* In any case; or TMXI_DIRECTIONS. */

/* Reads sides such as "top,left", into a bit for the direction that each faces. If one is no side,
 * it is false, and sets *nearest to the most similar that is. */
bool tmxi_sides_read(const char *text, unsigned *sides, const char **nearest);

/* Of length 1. */
tmxi_point tmxi_direction_vector(tmxi_direction direction);

/* Of the two sideways directions, or else of the other two, the one that is nearer to `way`. */
tmxi_direction tmxi_direction_along(tmxi_point way, bool is_sideways);

/* The direction that is nearest to where a transform turns this one. Halfway between two, one that
 * is on its own axis wins. */
tmxi_direction tmxi_direction_turned(tmxi_direction direction, const tmxi_affine *turn);

static inline bool tmxi_direction_is_sideways(tmxi_direction direction) {
    return direction == TMXI_LEFT || direction == TMXI_RIGHT;
}
