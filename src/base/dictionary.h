/* A hash table from strings to numbers, which keeps its entries in the order of their arrival. A
 * key is a string within a `scope`, a number that callers use for keys of two parts, or else is 0.
 * Zero is the empty dictionary, and a missing key has the value 0. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/table.h"

typedef struct {
    const char *key; /* A copy, which lasts as long as the dictionary. */
    uint64_t scope, value;
} tmxi_dictionary_entry;

typedef struct {
    TMXI_ARRAY(tmxi_dictionary_entry) entries;
    tmxi_table indices; /* By hash: an index into `entries`, plus 1. */
    tmxi_arena arena;
} tmxi_dictionary;

/* NULL for a missing key. Entries move when one is added. */
tmxi_dictionary_entry *tmxi_dictionary_find(const tmxi_dictionary *dictionary, uint64_t scope,
                                            const char *key);
uint64_t tmxi_dictionary_get(const tmxi_dictionary *dictionary, uint64_t scope, const char *key);

/* The place of a key's value, which is added if need be. NULL when memory is out. */
uint64_t *tmxi_dictionary_slot(tmxi_dictionary *dictionary, uint64_t scope, const char *key);

void tmxi_dictionary_free(tmxi_dictionary *dictionary);
