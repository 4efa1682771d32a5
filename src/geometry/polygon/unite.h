/* The outlines of whole cells and convex shapes together. Shapes in different cells cannot overlap,
 * so their edges only need to cancel along the cells' borders. GEOS unites each tile's own shapes,
 * and whatever lies near a shape that leaves its cell. */
#pragma once

#include "geometry/polygon/areas.h"
#include "geometry/polygon/tile_union.h"

/* Set the first two, and zero the rest. It serves one area after another. */
typedef struct {
    const tmxi_cell_layer *layer;
    const tmxi_shape_options *options;
    /* The keys are buildings of the latest area whose loops are of no use, as where GEOS gave up.
     */
    tmxi_table failed;
    tmxi_tile_unions tiles;
    tmxi_shapes pool, rings;
} tmxi_uniter;

/* Fills empty `loops` with the outlines of each building of an area, in the order of the buildings.
 * Those that are not `is_whole` may have corners in a straight line. For polygons a loop may touch
 * itself, and otherwise it is split there. */
bool tmxi_unite(tmxi_uniter *state, const tmxi_area *area, tmxi_shapes *loops);

/* Calls `redo` for each building of the area that has failed, with convex shapes that cover it. */
typedef bool tmxi_redo(void *user, const tmxi_shapes *parts, const tmxi_shape *first, size_t count);
bool tmxi_redo_failed(const tmxi_uniter *state, const tmxi_area *area, tmxi_redo *redo, void *user);

void tmxi_uniter_free(tmxi_uniter *state);
