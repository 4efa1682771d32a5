/* Finds the solid cells of a grid that lie within a rectangle. */
#pragma once

#include "geometry/grid/grid.h"
#include "geometry/grid/lattice.h"

/* A search in progress. */
typedef struct {
    const tmxi_grid *grid;
    tmxi_rect within;
    bool gives_cells;
    size_t next;   /* The word after the one in hand, */
    uint64_t bits; /* and what is left of that. */
    uint64_t *work;
} tmxi_span_search;

/* The grid must be sorted. The search adds to *work the words that it looks at. */
tmxi_span_search tmxi_spans_within(const tmxi_grid *grid, const tmxi_lattice *lattice,
                                   tmxi_rect within, uint64_t *work);

/* Gives one more span: up to 64 cells of a row that are convex together, with their tag as its
 * material. False when there is none. */
bool tmxi_next_span(tmxi_span_search *search, tmxi_run *span);
