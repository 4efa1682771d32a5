/* A body that slides over one-way slopes hops where one ends and the next begins. Only their tops
 * hold, so one line can stand for them all. */
#pragma once

#include "geometry/polygon/shape.h"

/* Replaces each run of tiles' one-way slopes whose tops continue each other, over two cells or
 * more, by an open chain along those tops. The top is the holding side, and is wound as a loop's
 * would be. The chain is in the building of the run's first cell in reading order. */
bool tmxi_chain_one_way_slopes(tmxi_shapes *shapes, const tmxi_collision_class *classes);
