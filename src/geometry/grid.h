/* The bit grid: which cells are solid, 64 to a word. Only words with a solid cell are kept, so
 * memory follows what is painted, not its bounding box. */
#ifndef TMXI_GEOMETRY_GRID_H
#define TMXI_GEOMETRY_GRID_H

#include "base/array.h"
#include "base/sort.h"

/* Cells lie within this distance of 0,0, so that any width fits in an int32_t. */
#define TMXI_MAX_COORDINATE 1000000000

/* Zero is the empty grid. */
typedef struct {
    TMXI_ARRAY(tmxi_pair) words; /* Key: tmxi_cell_key of the word's first cell. Value: its bits. */
} tmxi_grid;

/* Solid cells side by side, with an empty cell at each end. */
typedef struct {
    int32_t y, start, end; /* `end` is the first column after the run. */
    uint32_t building;     /* Set by tmxi_label. */
} tmxi_run;

typedef TMXI_ARRAY(tmxi_run) tmxi_runs;

/* Every function that gives a bool gives false when memory is out. */

/* Sets or clears `length` cells from x,y to the right. Any order works, the last stroke on a cell
 * wins, and reading order is the fastest. */
bool tmxi_grid_paint(tmxi_grid *grid, int32_t x, int32_t y, int32_t length, bool solid);

/* Adds a row that lies below all earlier ones, from column 0, given as a byte a cell. A grid that
 * is made only so is settled. */
bool tmxi_grid_paint_row(tmxi_grid *grid, int32_t y, const uint8_t *cells, int32_t width);

/* Puts the words in reading order, each once. Needed between painting and the calls below. */
bool tmxi_grid_settle(tmxi_grid *grid);

/* Adds the solid cells of `other` to `grid`, and empties `other`. */
bool tmxi_grid_absorb(tmxi_grid *grid, tmxi_grid *other);

/* Appends the grid's runs, in reading order. */
bool tmxi_grid_runs(const tmxi_grid *grid, tmxi_runs *runs);

void tmxi_grid_free(tmxi_grid *grid);

#endif
