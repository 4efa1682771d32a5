/* Union-find over indices. Each starts as its own parent; a set's root is its lowest index. */
#pragma once

#include <stdint.h>

#include "base/array.h"

/* The caller frees it. NULL when out of memory. */
static inline uint32_t *tmxi_sets_new(size_t count) {
    uint32_t *parents = count < UINT32_MAX ? tmxi_allocate(count, sizeof *parents) : NULL;
    for (size_t i = 0; parents && i < count; i++) {
        parents[i] = (uint32_t)i;
    }
    return parents;
}

static inline uint32_t tmxi_sets_root(uint32_t *parents, uint32_t index) {
    while (parents[index] != index) {
        index = parents[index] = parents[parents[index]];
    }
    return index;
}

/* Returns the root of the joined set. */
static inline uint32_t tmxi_sets_join(uint32_t *parents, uint32_t one, uint32_t other) {
    one = tmxi_sets_root(parents, one);
    other = tmxi_sets_root(parents, other);
    return parents[one] = parents[other] = one < other ? one : other;
}
