#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool tmxi_array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size) {
    size_t new_capacity = *capacity < 8 ? 8 : *capacity * 2;
    if (new_capacity < needed) {
        new_capacity = needed;
    }
    if (new_capacity > SIZE_MAX / 2 / item_size) {
        return false;
    }
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, new_capacity * item_size);
    if (!items) {
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = new_capacity;
    return true;
}

void *tmxi_allocate(size_t count, size_t item_size) {
    return calloc(count ? count : 1, item_size);
}

void *tmxi_allocate_unfilled(size_t count, size_t item_size) {
    void *items = NULL;
    size_t capacity = 0;
    return tmxi_array_grow(&items, &capacity, count, item_size) ? items : NULL;
}
