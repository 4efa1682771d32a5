/* Parses a list of points as TMX has them: "0,0 16,8.5". */
#pragma once

#include "base/arena.h"
#include "base/plane.h"

/* No number in a map is larger, so that products of them stay finite. */
#define TMXI_LARGEST_NUMBER 1e30

/* On failure, *points is NULL only if out of memory. */
bool tmxi_points_read(const char *text, tmxi_arena *arena, const tmxi_point **points,
                      size_t *count);
