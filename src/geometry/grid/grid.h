/* The bit grid: which cells are solid, 64 to a word. Only words with a solid cell are kept, so
 * memory follows what is painted, not its bounding box. Each word carries a tag, such as a
 * material; where cells of several tags lie close, there is a word for each. */
#ifndef TMXI_GEOMETRY_GRID_GRID_H
#define TMXI_GEOMETRY_GRID_GRID_H

#include "geometry/grid/runs.h"

#define TMXI_ERASED UINT32_MAX /* The tag of a stroke that clears cells, and of an empty cell. */

typedef struct {
    uint64_t key; /* The tmxi_cell_key of its first cell, whose x is a multiple of 64. */
    uint64_t bits;
    uint32_t tag;
} tmxi_word;

/* Zero is the empty grid. */
typedef struct {
    TMXI_ARRAY(tmxi_word) words;
} tmxi_grid;

/* Paints `length` cells from x,y to the right. Any order works, the last stroke on a cell wins, and
 * reading order is the fastest. */
bool tmxi_grid_paint(tmxi_grid *grid, int32_t x, int32_t y, int32_t length, uint32_t tag);

/* Likewise the cells of one word. */
static inline bool tmxi_grid_add(tmxi_grid *grid, uint64_t key, uint64_t bits, uint32_t tag) {
    tmxi_word *last = grid->words.count ? &grid->words.items[grid->words.count - 1] : NULL;
    if (last && last->key == key && last->tag == tag) {
        last->bits |= bits;
        return true;
    }
    return TMXI_PUSH(grid->words, (tmxi_word){.key = key, .bits = bits, .tag = tag});
}

/* Paints a row from column 0 with tag 0, given as a byte a cell. */
bool tmxi_grid_paint_row(tmxi_grid *grid, int32_t y, const uint8_t *cells, int32_t width);

/* Paints `other` over `grid`, and empties `other`. */
bool tmxi_grid_append(tmxi_grid *grid, tmxi_grid *other);

/* Puts the words in reading order, with each cell in one at most. The calls below need that. */
bool tmxi_grid_normalize(tmxi_grid *grid);

uint32_t tmxi_grid_tag_at(const tmxi_grid *grid, int32_t x, int32_t y);

/* Appends the longest runs of solid cells, in reading order. Their material is any of their tags.
 */
bool tmxi_grid_runs(const tmxi_grid *grid, tmxi_runs *runs);

/* Appends the longest runs of one tag, which is their material, sorted by it and then in reading
 * order. The grid is no longer normalized. */
bool tmxi_grid_tagged_runs(tmxi_grid *grid, tmxi_runs *runs);

void tmxi_grid_free(tmxi_grid *grid);

#endif
