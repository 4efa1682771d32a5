/* The union of the shapes in one cell. GEOS works it out once for each tile and flip. */
#pragma once

#include "base/table.h"
#include "geometry/polygon/clip.h"

typedef struct {
    size_t parts, loops, end; /* Where each begins among the known shapes, and where they end. */
} tmxi_tile_union;

/* Zero is empty. */
typedef struct {
    tmxi_table by_hash; /* The index of a union, plus 1. */
    TMXI_ARRAY(tmxi_tile_union) unions;
    tmxi_shapes known; /* Relative to their cells. */
    tmxi_shapes moved;
} tmxi_tile_unions;

/* Adds the loops around `count` convex shapes of a cell whose top-left corner is `origin`. */
bool tmxi_unite_tile(tmxi_tile_unions *cache, tmxi_clipper *clipper, const tmxi_shapes *shapes,
                     const tmxi_shape *parts, size_t count, tmxi_point origin, tmxi_shapes *loops);

void tmxi_tile_unions_free(tmxi_tile_unions *cache);
