#include "geometry/grid.h"

#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"

/* A word starts at a multiple of 64, so its key has spare low bits. Until the grid is settled,
 * this one marks a word whose bits are to be cleared. */
#define CLEARS ((uint64_t)1)

bool tmxi_grid_paint(tmxi_grid *grid, int32_t x, int32_t y, int32_t length, bool solid) {
    uint64_t cell = tmxi_cell_key(x, y);
    for (uint64_t left = (uint64_t)length; left;) {
        uint64_t first = cell & 63;
        uint64_t count = left < 64 - first ? left : 64 - first;
        tmxi_pair word = {(cell - first) | (solid ? 0 : CLEARS), UINT64_MAX >> (64 - count)
                                                                                   << first};
        if (grid->words.count && grid->words.items[grid->words.count - 1].key == word.key) {
            grid->words.items[grid->words.count - 1].value |= word.value;
        } else if (!TMXI_PUSH(grid->words, word)) {
            return false;
        }
        cell += count;
        left -= count;
    }
    return true;
}

bool tmxi_grid_paint_row(tmxi_grid *grid, int32_t y, const uint8_t *cells, int32_t width) {
    for (int32_t x = 0; x < width; x += 64) {
        tmxi_pair word = {tmxi_cell_key(x, y), 0};
        for (int32_t bit = 0; bit < 64 && x + bit < width; bit++) {
            word.value |= (uint64_t)(cells[x + bit] != 0) << bit;
        }
        if (word.value && !TMXI_PUSH(grid->words, word)) {
            return false;
        }
    }
    return true;
}

bool tmxi_grid_settle(tmxi_grid *grid) {
    tmxi_pair *words = grid->words.items;
    if (!tmxi_sort(words, grid->words.count, ~CLEARS)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < grid->words.count;) {
        tmxi_pair word = {words[i].key & ~CLEARS, 0};
        for (; i < grid->words.count && (words[i].key & ~CLEARS) == word.key; i++) {
            word.value =
                words[i].key & CLEARS ? word.value & ~words[i].value : word.value | words[i].value;
        }
        if (word.value) {
            words[kept++] = word;
        }
    }
    grid->words.count = kept;
    return true;
}

bool tmxi_grid_absorb(tmxi_grid *grid, tmxi_grid *other) {
    if (!grid->words.count) {
        tmxi_grid_free(grid);
        *grid = *other;
        *other = (tmxi_grid){0};
        return true;
    }
    size_t count = other->words.count;
    bool ok = TMXI_RESERVE(grid->words, count);
    if (ok && count) {
        memcpy(grid->words.items + grid->words.count, other->words.items,
               count * sizeof(tmxi_pair));
        grid->words.count += count;
    }
    tmxi_grid_free(other);
    return ok && tmxi_grid_settle(grid);
}

static int32_t coordinate(uint64_t half_of_key) {
    return (int32_t)((int64_t)(half_of_key & UINT32_MAX) + INT32_MIN);
}

bool tmxi_grid_runs(const tmxi_grid *grid, tmxi_runs *runs) {
    for (size_t i = 0; i < grid->words.count; i++) {
        if (!TMXI_RESERVE(*runs, 32)) {
            return false;
        }
        int32_t x = coordinate(grid->words.items[i].key);
        int32_t y = coordinate(grid->words.items[i].key >> 32);
        uint64_t bits = grid->words.items[i].value;
        uint64_t firsts = bits & ~(bits << 1);
        uint64_t lasts = bits & ~(bits >> 1);
        for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1) {
            tmxi_run run = {y, x + (int32_t)tmxi_lowest_bit(firsts),
                            x + (int32_t)tmxi_lowest_bit(lasts) + 1, 0};
            tmxi_run *next = runs->items + runs->count;
            if (runs->count && next[-1].y == y && next[-1].end == run.start) {
                next[-1].end = run.end;
            } else {
                *next = run;
                runs->count++;
            }
        }
    }
    return true;
}

void tmxi_grid_free(tmxi_grid *grid) {
    free(grid->words.items);
    *grid = (tmxi_grid){0};
}
