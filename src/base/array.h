/* Dynamic arrays of any type. A zeroed one is empty; release it with free(array.items). */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define TMXI_COUNT(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

#define TMXI_ARRAY(type)                                                                           \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `extra` more items. False when out of memory; the array is then unchanged. */
#define TMXI_RESERVE(array, extra)                                                                 \
    (((array).items && (array).capacity - (array).count >= (extra)) ||                             \
     tmxi_array_grow(&(array).items, &(array).capacity, (array).count + (extra),                   \
                     sizeof *(array).items))

/* Appends an item, which must not be read from the array itself, since that may move. False when
 * out of memory. */
#define TMXI_PUSH(array, ...)                                                                      \
    (TMXI_RESERVE(array, 1) && ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

/* Keeps, in order, the items for which `keeps`, an expression of `index`, is true. */
#define TMXI_FILTER(array, index, keeps)                                                           \
    do {                                                                                           \
        size_t filter_kept = 0;                                                                    \
        for (size_t index = 0; (index) < (array).count; (index)++) {                               \
            if (keeps) {                                                                           \
                (array).items[filter_kept++] = (array).items[index];                               \
            }                                                                                      \
        }                                                                                          \
        (array).count = filter_kept;                                                               \
    } while (0)

bool tmxi_array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size);

/* calloc that also accepts a `count` of 0, so that NULL always means out of memory. */
void *tmxi_allocate(size_t count, size_t item_size);

/* The same without the zeroes, for a large array that is filled at once. */
void *tmxi_allocate_unfilled(size_t count, size_t item_size);
