/* LSD radix sort, skipping the bits in which all keys agree. */
#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/compiler.h"

enum { NARROW_DIGIT = 7, WIDE_DIGIT = 11, MANY = 2000 }; /* Bits; and pairs that repay the wide. */

static void sort_by_digit(const tmxi_pair *from, tmxi_pair *to, size_t count, unsigned shift,
                          uint64_t digit) {
    size_t next[(1 << WIDE_DIGIT) + 1];
    memset(next, 0, (digit + 2) * sizeof *next);
    for (size_t i = 0; i < count; i++) {
        next[(from[i].key >> shift & digit) + 1]++;
    }
    for (size_t value = 1; value <= digit; value++) {
        next[value] += next[value - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[next[from[i].key >> shift & digit]++] = from[i];
    }
}

enum { FEW = 48 }; /* So many pairs are sorted sooner than buckets are counted. */

static void sort_few(tmxi_pair *pairs, size_t count, uint64_t mask) {
    for (size_t i = 1; i < count; i++) {
        tmxi_pair pair = pairs[i];
        size_t place = i;
        for (; place && (pairs[place - 1].key & mask) > (pair.key & mask); place--) {
            pairs[place] = pairs[place - 1];
        }
        pairs[place] = pair;
    }
}

bool tmxi_sort(tmxi_pair *pairs, size_t count, uint64_t mask) {
    uint64_t differing = 0;
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        differing |= pairs[i].key ^ pairs[0].key;
        sorted &= (pairs[i - 1].key & mask) <= (pairs[i].key & mask);
    }
    if (sorted) {
        return true;
    }
    if (count <= FEW) {
        sort_few(pairs, count, mask);
        return true;
    }
    tmxi_pair *scratch = tmxi_allocate_unfilled(count, sizeof *scratch);
    if (!scratch) {
        return false;
    }
    tmxi_pair *from = pairs;
    uint64_t widest = (1U << (count < MANY ? NARROW_DIGIT : WIDE_DIGIT)) - 1;
    for (uint64_t left = differing & mask; left;) {
        unsigned shift = tmxi_lowest_bit(left);
        tmxi_pair *to = from == pairs ? scratch : pairs;
        sort_by_digit(from, to, count, shift, left >> shift & widest);
        left &= ~(widest << shift);
        from = to;
    }
    if (from != pairs) {
        memcpy(pairs, from, count * sizeof *pairs);
    }
    free(scratch);
    return true;
}

/* Merges the sorted items from `middle` on into those before them. */
static bool merge_tail(char *bytes, size_t middle, size_t count, size_t size,
                       uint64_t (*key_of)(const void *item)) {
    char *tail = tmxi_allocate_unfilled(count - middle, size);
    if (!tail) {
        return false;
    }
    memcpy(tail, bytes + middle * size, (count - middle) * size);
    for (size_t left = count - middle, end = middle; left--;) {
        uint64_t key = key_of(tail + left * size);
        size_t place = 0;
        TMXI_BISECT(place, end, at, key_of(bytes + at * size) <= key);
        memmove(bytes + (place + left + 1) * size, bytes + place * size, (end - place) * size);
        memcpy(bytes + (place + left) * size, tail + left * size, size);
        end = place;
    }
    free(tail);
    return true;
}

bool tmxi_sort_by(void *items, size_t count, size_t size, uint64_t (*key_of)(const void *item)) {
    char *bytes = items;
    size_t in_order = 0;
    for (uint64_t last = 0, key;
         in_order < count && (key = key_of(bytes + in_order * size)) >= last; last = key) {
        in_order++;
    }
    if (in_order == count) {
        return true;
    }
    if (count - in_order < count / 16) { /* A few were added to a sorted list. */
        return tmxi_sort_by(bytes + in_order * size, count - in_order, size, key_of) &&
               merge_tail(bytes, in_order, count, size, key_of);
    }
    tmxi_pair *order = tmxi_allocate_unfilled(count, sizeof *order);
    for (size_t i = 0; order && i < count; i++) {
        order[i] = (tmxi_pair){key_of(bytes + i * size), i};
    }
    char *copy =
        order && tmxi_sort(order, count, UINT64_MAX) ? tmxi_allocate_unfilled(count, size) : NULL;
    bool ok = copy != NULL;
    if (ok) {
        memcpy(copy, bytes, count * size);
        for (size_t i = 0; i < count; i++) {
            memcpy(bytes + i * size, copy + order[i].value * size, size);
        }
    }
    free(copy);
    free(order);
    return ok;
}

size_t tmxi_pairs_find(const tmxi_pair *pairs, size_t count, uint64_t key) {
    size_t low = 0;
    TMXI_BISECT(low, count, middle, pairs[middle].key < key);
    return low;
}

uint64_t tmxi_number_key(double value) {
    uint64_t bits;
    value += 0.0; /* Turns -0 into 0. */
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | (uint64_t)1 << 63;
}
