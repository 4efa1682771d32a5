/* Reads a tile layer into a grid and shapes. */
#pragma once

#include "extract/tile_collider.h"

#define TMXI_FIRST_COLLIDER 0x80000000U /* The tag of that. Tags below it are materials. */

/* One layer's solid tiles, or its clear ones. A tile that has shapes is first only a tag in the
 * grid, so that a later chunk can still paint over it. Zero is none. */
typedef struct {
    tmxi_grid grid;
    TMXI_ARRAY(tmxi_tile_collider) colliders;
    tmxi_shapes shapes; /* Those of the colliders. */
} tmxi_painting;

/* The work that the layers so far ask for, for the limits. */
typedef struct {
    uint64_t words, points;
} tmxi_paint_totals;

/* Decodes a layer once, and notes its solid tiles. Either painting may be NULL. */
bool tmxi_read_cells(tmxi_extractor *extractor, tmxi_source_layer *source, tmxi_painting *solid,
                     tmxi_painting *clear, tmxi_paint_totals *so_far);

/* Adds each cell's shapes to `placed`, which leaves the grid with the tags of a cell layer. The
 * materials of separate cells are painted on `separate`. False when memory is out. */
bool tmxi_place_tile_shapes(const tmxi_lattice *lattice, tmxi_painting *painting,
                            tmxi_shapes *placed, tmxi_grid *separate);

void tmxi_painting_free(tmxi_painting *painting);
