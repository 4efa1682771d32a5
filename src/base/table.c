/* Open addressing with linear probing, never more than half full. */
#include "base/table.h"

#include <stdlib.h>

#include "base/array.h"

static tmxi_pair *find(const tmxi_table *table, uint64_t key) {
    size_t index = (size_t)tmxi_hash(0, key) & (table->capacity - 1);
    while (table->slots[index].value && table->slots[index].key != key) {
        index = (index + 1) & (table->capacity - 1);
    }
    return &table->slots[index];
}

static bool grow(tmxi_table *table) {
    tmxi_table larger = {.count = table->count,
                         .capacity = table->count ? table->capacity * 2 : 64};
    larger.slots = tmxi_allocate(larger.capacity, sizeof *larger.slots);
    if (!larger.slots) {
        return false;
    }
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].value) {
            *find(&larger, table->slots[i].key) = table->slots[i];
        }
    }
    free(table->slots);
    *table = larger;
    return true;
}

uint64_t tmxi_table_get(const tmxi_table *table, uint64_t key) {
    return table->count ? find(table, key)->value : 0;
}

uint64_t *tmxi_table_slot(tmxi_table *table, uint64_t key) {
    if (table->count * 2 >= table->capacity && !grow(table)) {
        return NULL;
    }
    tmxi_pair *slot = find(table, key);
    table->count += !slot->value;
    slot->key = key;
    return &slot->value;
}

tmxi_pair *tmxi_table_sorted(const tmxi_table *table) {
    tmxi_pair *entries = tmxi_allocate(table->count, sizeof *entries);
    size_t count = 0;
    for (size_t i = 0; entries && i < table->capacity; i++) {
        if (table->slots[i].value) {
            entries[count++] = table->slots[i];
        }
    }
    if (entries && !tmxi_sort(entries, count, UINT64_MAX)) {
        free(entries);
        return NULL;
    }
    return entries;
}

void tmxi_table_free(tmxi_table *table) {
    free(table->slots);
    *table = (tmxi_table){0};
}
