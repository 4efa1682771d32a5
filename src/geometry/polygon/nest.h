/* Puts loops in the order that GEOS takes: each outer one, and then its holes. */
#pragma once

#include "geometry/polygon/shape.h"

/* The loops may touch, but not cross. A hole that is in no outer loop is removed. */
bool tmxi_nest_loops(tmxi_shapes *loops);
