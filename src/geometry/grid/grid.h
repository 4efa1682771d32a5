/* A sparse bit grid of solid cells, 64 to a word. Only words with a solid cell are kept, so memory
 * follows what is painted, not its bounding box. Each word carries a tag, such as a material; where
 * cells of several tags lie close, there is a word for each. */
#pragma once

#include "geometry/grid/runs.h"

#define TMXI_ERASED UINT32_MAX /* The tag of an empty cell. Painting with it clears cells. */

typedef struct {
    uint64_t key; /* The tmxi_cell_key of its first cell, whose x is a multiple of 64. */
    uint64_t bits;
    uint32_t tag;
    uint32_t group; /* 0 when painted. Words of different groups do not paint over each other. */
} tmxi_word;

/* A zeroed grid is empty. */
typedef struct {
    TMXI_ARRAY(tmxi_word) words;
} tmxi_grid;

/* Paints `length` cells from x,y to the right. The last paint on a cell wins. Any order works, but
 * reading order (by row, then column) is the fastest. */
bool tmxi_grid_paint(tmxi_grid *grid, int32_t x, int32_t y, int32_t length, uint32_t tag);

/* Paints the cells in `bits` of the word at `key`. */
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

/* Sorts the words into reading order, and lets tags share cells. Listing runs needs this first. */
bool tmxi_grid_sort(tmxi_grid *grid);

/* Adds the words of one sorted grid to another, which stays sorted. */
bool tmxi_grid_merge(tmxi_grid *grid, const tmxi_grid *other);

/* Sorts, and leaves each cell only its last paint in each group. */
bool tmxi_grid_normalize(tmxi_grid *grid);

/* The grid must be normalized. */
uint32_t tmxi_grid_tag_at(const tmxi_grid *grid, uint32_t group, int32_t x, int32_t y);

/* The index of the first word of a sorted grid whose key is not below `key`. It is fast if that is
 * at `near`, or just after. */
size_t tmxi_grid_find(const tmxi_grid *grid, uint64_t key, size_t near);

#define TMXI_ANY_TAG TMXI_ERASED

/* The cells of a tag in the word at `key` of a sorted grid. *near starts at 0, and is updated. */
uint64_t tmxi_grid_bits_at(const tmxi_grid *grid, uint64_t key, uint32_t tag, size_t *near);

/* Appends the maximal runs of solid cells in reading order. A run's material is any of its tags. */
bool tmxi_grid_runs(const tmxi_grid *grid, tmxi_runs *runs);

/* Appends the maximal runs of equal tag, with that as their material, sorted by material and then
 * in reading order. After that, the grid is only fit to be freed. */
bool tmxi_grid_tagged_runs(tmxi_grid *grid, tmxi_runs *runs);

void tmxi_grid_free(tmxi_grid *grid);
