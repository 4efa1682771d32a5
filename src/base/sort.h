/* A stable radix sort by integer keys, keys for it, and binary search. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key, value;
} tmxi_pair;

/* Sorts by the bits of the key that are in `mask`. False when out of memory. */
bool tmxi_sort(tmxi_pair *pairs, size_t count, uint64_t mask);

/* Sorts items of any type. For several keys, sort once by each, the least significant first. */
bool tmxi_sort_by(void *items, size_t count, size_t size, uint64_t (*key_of)(const void *item));
#define TMXI_SORT(array, key_of)                                                                   \
    tmxi_sort_by((array).items, (array).count, sizeof *(array).items, key_of)

/* Binary search. Advances the variable `low` to the first index at which `is_before`, an expression
 * of `middle`, is false; or to `high`. */
#define TMXI_BISECT(low, high, middle, is_before)                                                  \
    for (size_t bisect_end = (high); (low) < bisect_end;) {                                        \
        size_t middle = (low) + (bisect_end - (low)) / 2;                                          \
        if (is_before) {                                                                           \
            (low) = (middle) + 1;                                                                  \
        } else {                                                                                   \
            bisect_end = (middle);                                                                 \
        }                                                                                          \
    }

/* The index of the first sorted pair whose key is not below `key`, or their count. */
size_t tmxi_pairs_find(const tmxi_pair *pairs, size_t count, uint64_t key);

/* The value some places after `index`. What sorted pairs refer to lies all over memory, so a loop
 * over many prefetches it. */
static inline uint64_t tmxi_value_ahead(const tmxi_pair *pairs, size_t index, size_t count) {
    enum { DISTANCE = 16 };
    return pairs[index + DISTANCE < count ? index + DISTANCE : index].value;
}

static inline uint64_t tmxi_coordinate_key(int32_t coordinate) {
    return (uint32_t)coordinate ^ 0x80000000U;
}

/* A key that puts cells in reading order: by row, then by column. */
static inline uint64_t tmxi_cell_key(int32_t x, int32_t y) {
    return tmxi_coordinate_key(y) << 32 | tmxi_coordinate_key(x);
}

/* The coordinates in a tmxi_cell_key. */
static inline int32_t tmxi_key_x(uint64_t key) {
    return (int32_t)((int64_t)(key & UINT32_MAX) + INT32_MIN);
}

static inline int32_t tmxi_key_y(uint64_t key) {
    return tmxi_key_x(key >> 32);
}

/* A key that puts numbers in rising order. */
uint64_t tmxi_number_key(double value);
