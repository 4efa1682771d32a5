/* A hash table from integers to non-zero integers. A zeroed one is empty. Missing keys read 0. */
#pragma once

#include "base/sort.h"

typedef struct {
    tmxi_pair *slots; /* A slot whose value is 0 is free. */
    size_t count, capacity;
} tmxi_table;

uint64_t tmxi_table_get(const tmxi_table *table, uint64_t key);

/* Finds or inserts a key, and returns its value's address. The caller must leave that value
 * non-zero. NULL when out of memory. */
uint64_t *tmxi_table_slot(tmxi_table *table, uint64_t key);

/* `value` must not be 0. False when out of memory. */
static inline bool tmxi_table_set(tmxi_table *table, uint64_t key, uint64_t value) {
    uint64_t *place = tmxi_table_slot(table, key);
    return place && (*place = value);
}

/* A copy of the `count` entries sorted by key, which the caller frees. NULL when out of memory. */
tmxi_pair *tmxi_table_sorted(const tmxi_table *table);

void tmxi_table_free(tmxi_table *table);

/* Folds one more number into a hash. */
static inline uint64_t tmxi_hash(uint64_t hash, uint64_t value) {
    hash = (hash ^ value ^ value >> 32) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

static inline uint64_t tmxi_hash_text(uint64_t hash, const char *text) {
    for (; *text; text++) {
        hash = tmxi_hash(hash, (unsigned char)*text);
    }
    return tmxi_hash(hash, 0);
}
