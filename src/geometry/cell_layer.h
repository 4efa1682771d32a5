/* A cell layer: the solid cells of all tile layers that share one pixel offset. Cells with
 * different offsets do not line up, so they never join. The objects are one more layer, without
 * cells. */
#pragma once

#include "geometry/grid/grid.h"
#include "geometry/grid/label.h"
#include "geometry/polygon/shape.h"

/* The tag of a cell that is solid only by the shapes of its tile. */
#define TMXI_SHAPED (TMXI_ERASED - 1)

typedef struct {
    tmxi_point offset;
    bool holds_objects;
    /* Its objects were the buildings of a stitched map with cells of another kind. They are named
     * and ordered by the cell where their bounds begin. */
    bool is_off_grid;
    bool is_separate;           /* Each of its cells is a building. See geometry/separate.h. */
    tmxi_grid grid;             /* Tagged with materials. Labelling empties it. */
    tmxi_shapes shapes;         /* Without the offset. */
    tmxi_buildings buildings;   /* Runs and shapes hold indices into these. */
    uint32_t *building_numbers; /* For each, its place among the buildings of all layers. */
    tmxi_runs cells;            /* All of them, in reading order. */
    /* By material, then in reading order. Materials of different collision classes may overlap. It
     * may share the memory of `cells`. */
    tmxi_runs whole;
} tmxi_cell_layer;

typedef TMXI_ARRAY(tmxi_cell_layer) tmxi_cell_layers;

/* The layer with this offset, added if need be. NULL when memory is out. */
tmxi_cell_layer *tmxi_cell_layer_at(tmxi_cell_layers *layers, tmxi_point offset, bool is_separate);

/* Once shapes have come or gone: tags just the cells of those from `first` on as TMXI_SHAPED,
 * beside any other tags. The grid is sorted, and stays so. */
bool tmxi_tag_shaped_cells(tmxi_grid *grid, const tmxi_shapes *shapes, size_t first);

/* Finds the buildings of a normalized grid, and gives each run and shape its own. */
bool tmxi_cell_layer_label(tmxi_cell_layer *layer, const tmxi_lattice *lattice, bool diagonal);

void tmxi_cell_layer_free(tmxi_cell_layer *layer);
void tmxi_cell_layers_free(tmxi_cell_layers *layers);
