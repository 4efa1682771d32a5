/* A stable sort by whole-number keys, in linear time. */
#ifndef TMXI_BASE_SORT_H
#define TMXI_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key, value;
} tmxi_pair;

/* Sorts by the bits of the key that are in `mask`. False when memory is out. */
bool tmxi_sort(tmxi_pair *pairs, size_t count, uint64_t mask);

/* Sorts any items by their keys, which may be done once for each key, the least important first. */
bool tmxi_sort_by(void *items, size_t count, size_t size, uint64_t (*key_of)(const void *item));
#define TMXI_SORT(array, key_of)                                                                   \
    tmxi_sort_by((array).items, (array).count, sizeof *(array).items, key_of)

/* The index of the first sorted pair whose key is not below `key`, or their count. */
size_t tmxi_pairs_find(const tmxi_pair *pairs, size_t count, uint64_t key);

static inline uint64_t tmxi_coordinate_key(int32_t coordinate) {
    return (uint32_t)coordinate ^ 0x80000000U;
}

/* A key that puts cells in reading order: by row, then by column. */
static inline uint64_t tmxi_cell_key(int32_t x, int32_t y) {
    return tmxi_coordinate_key(y) << 32 | tmxi_coordinate_key(x);
}

/* A key that puts numbers in rising order. */
uint64_t tmxi_number_key(double value);

#endif
