#include "geometry/grid/grid.h"

#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"

bool tmxi_grid_paint(tmxi_grid *grid, int32_t x, int32_t y, int32_t length, uint32_t tag) {
    uint64_t cell = tmxi_cell_key(x, y);
    for (uint64_t left = (uint64_t)length; left;) {
        uint64_t first = cell & 63;
        uint64_t count = left < 64 - first ? left : 64 - first;
        if (!tmxi_grid_add(grid, cell - first, tmxi_low_bits((unsigned)count) << first, tag)) {
            return false;
        }
        cell += count;
        left -= count;
    }
    return true;
}

bool tmxi_grid_paint_row(tmxi_grid *grid, int32_t y, const uint8_t *cells, int32_t width) {
    for (int32_t x = 0; x < width; x += 64) {
        tmxi_word word = {.key = tmxi_cell_key(x, y)};
        for (int32_t bit = 0; bit < 64 && x + bit < width; bit++) {
            word.bits |= (uint64_t)(cells[x + bit] != 0) << bit;
        }
        if (word.bits && !TMXI_PUSH(grid->words, word)) {
            return false;
        }
    }
    return true;
}

bool tmxi_grid_append(tmxi_grid *grid, tmxi_grid *other) {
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
               count * sizeof(tmxi_word));
        grid->words.count += count;
    }
    tmxi_grid_free(other);
    return ok;
}

static uint64_t word_key(const void *word) {
    return ((const tmxi_word *)word)->key;
}

static uint64_t word_tag(const void *word) {
    return ((const tmxi_word *)word)->tag;
}

bool tmxi_grid_sort(tmxi_grid *grid) {
    return TMXI_SORT(grid->words, word_key);
}

bool tmxi_grid_merge(tmxi_grid *grid, const tmxi_grid *other) {
    if (!other->words.count || !TMXI_RESERVE(grid->words, other->words.count)) {
        return !other->words.count;
    }
    tmxi_word *words = grid->words.items;
    const tmxi_word *added = other->words.items;
    for (size_t own = grid->words.count, left = other->words.count; left;) {
        size_t last = own + left - 1;
        words[last] =
            own && words[own - 1].key > added[left - 1].key ? words[--own] : added[--left];
    }
    grid->words.count += other->words.count;
    return true;
}

static uint64_t word_group(const void *word) {
    return ((const tmxi_word *)word)->group;
}

/* An insertion sort by group, which needs no memory. False if there are too many words for that. */
static bool sort_few(tmxi_word *words, size_t count) {
    enum { FEW = 32 };
    for (size_t i = 1; count <= FEW && i < count; i++) {
        tmxi_word word = words[i];
        size_t place = i;
        for (; place && words[place - 1].group > word.group; place--) {
            words[place] = words[place - 1];
        }
        words[place] = word;
    }
    return count <= FEW;
}

/* Sorts the words that have one key by their groups. */
static bool order_groups(tmxi_grid *grid) {
    tmxi_word *words = grid->words.items;
    bool ok = true;
    for (size_t first = 0, end = 1; ok && first < grid->words.count; first = end++) {
        bool is_in_order = true;
        for (; end < grid->words.count && words[end].key == words[first].key; end++) {
            is_in_order &= words[end - 1].group <= words[end].group;
        }
        ok = is_in_order || sort_few(words + first, end - first) ||
             tmxi_sort_by(words + first, end - first, sizeof *words, word_group);
    }
    return ok;
}

static bool compete(const tmxi_word *one, const tmxi_word *other) {
    return one->key == other->key && one->group == other->group;
}

bool tmxi_grid_normalize(tmxi_grid *grid) {
    if (!tmxi_grid_sort(grid) || !order_groups(grid)) {
        return false;
    }
    tmxi_word *words = grid->words.items;
    uint64_t taken = 0;
    for (size_t i = grid->words.count; i--;) {
        uint64_t bits = words[i].bits;
        words[i].bits = words[i].tag == TMXI_ERASED ? 0 : bits & ~taken;
        taken = i && compete(&words[i - 1], &words[i]) ? taken | bits : 0;
    }
    size_t kept = 0;
    for (size_t i = 0; i < grid->words.count; i++) {
        if (kept && words[kept - 1].key == words[i].key && words[kept - 1].tag == words[i].tag) {
            words[kept - 1].bits |= words[i].bits;
        } else if (words[i].bits) {
            words[kept++] = words[i];
        }
    }
    grid->words.count = kept;
    return true;
}

uint32_t tmxi_grid_tag_at(const tmxi_grid *grid, uint32_t group, int32_t x, int32_t y) {
    uint64_t cell = tmxi_cell_key(x, y);
    uint64_t key = cell & ~(uint64_t)63;
    const tmxi_word *words = grid->words.items;
    size_t low = 0;
    TMXI_BISECT(low, grid->words.count, middle,
                words[middle].key < key ||
                    (words[middle].key == key && words[middle].group < group));
    for (; low < grid->words.count && words[low].key == key && words[low].group == group; low++) {
        if (words[low].bits >> (cell & 63) & 1) {
            return words[low].tag;
        }
    }
    return TMXI_ERASED;
}

size_t tmxi_grid_find(const tmxi_grid *grid, uint64_t key, size_t near) {
    enum { STEPS = 4 };
    const tmxi_word *words = grid->words.items;
    size_t low = near && words[near - 1].key >= key ? 0 : near;
    for (size_t end = low + STEPS; low < end; low++) {
        if (low == grid->words.count || words[low].key >= key) {
            return low;
        }
    }
    TMXI_BISECT(low, grid->words.count, middle, words[middle].key < key);
    return low;
}

uint64_t tmxi_grid_bits_at(const tmxi_grid *grid, uint64_t key, uint32_t tag, size_t *near) {
    const tmxi_word *words = grid->words.items;
    uint64_t bits = 0;
    *near = tmxi_grid_find(grid, key, *near);
    for (size_t i = *near; i < grid->words.count && words[i].key == key; i++) {
        bits |= tag == TMXI_ANY_TAG || words[i].tag == tag ? words[i].bits : 0;
    }
    return bits;
}

static bool find_runs(const tmxi_grid *grid, bool by_tag, tmxi_runs *runs) {
    const tmxi_word *words = grid->words.items;
    for (size_t i = 0; i < grid->words.count;) {
        if (!TMXI_RESERVE(*runs, 32)) {
            return false;
        }
        tmxi_word word = words[i];
        while (++i < grid->words.count && words[i].key == word.key &&
               (!by_tag || words[i].tag == word.tag)) {
            word.bits |= words[i].bits;
        }
        int32_t x = tmxi_key_x(word.key);
        int32_t y = tmxi_key_y(word.key);
        uint64_t firsts = word.bits & ~(word.bits << 1);
        uint64_t lasts = word.bits & ~(word.bits >> 1);
        for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1) {
            tmxi_run run = {.y = y,
                            .start = x + (int32_t)tmxi_lowest_bit(firsts),
                            .end = x + (int32_t)tmxi_lowest_bit(lasts) + 1,
                            .material = word.tag};
            tmxi_run *next = runs->items + runs->count;
            if (runs->count && next[-1].y == y && next[-1].end == run.start &&
                (!by_tag || next[-1].material == word.tag)) {
                next[-1].end = run.end;
            } else {
                *next = run;
                runs->count++;
            }
        }
    }
    return true;
}

bool tmxi_grid_runs(const tmxi_grid *grid, tmxi_runs *runs) {
    return find_runs(grid, false, runs);
}

/* Boyer and Moore's vote: the tag of most words, if there is such a tag. */
static uint32_t usual_tag(const tmxi_grid *grid) {
    uint32_t tag = 0;
    for (size_t i = 0, lead = 0; i < grid->words.count; i++) {
        tag = lead ? tag : grid->words.items[i].tag;
        lead = grid->words.items[i].tag == tag ? lead + 1 : lead - 1;
    }
    return tag;
}

/* Most words have one tag, so only the others are moved out and sorted. */
bool tmxi_grid_tagged_runs(tmxi_grid *grid, tmxi_runs *runs) {
    uint32_t usual = usual_tag(grid);
    tmxi_grid lower = {0};
    tmxi_grid higher = {0};
    size_t kept = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < grid->words.count; i++) {
        tmxi_word word = grid->words.items[i];
        if (word.tag == usual) {
            grid->words.items[kept++] = word;
        } else {
            ok = TMXI_PUSH((word.tag < usual ? &lower : &higher)->words, word);
        }
    }
    grid->words.count = kept;
    ok = ok && TMXI_SORT(lower.words, word_tag) && TMXI_SORT(higher.words, word_tag) &&
         find_runs(&lower, true, runs) && find_runs(grid, true, runs) &&
         find_runs(&higher, true, runs);
    tmxi_grid_free(&lower);
    tmxi_grid_free(&higher);
    return ok;
}

void tmxi_grid_free(tmxi_grid *grid) {
    free(grid->words.items);
    *grid = (tmxi_grid){0};
}
