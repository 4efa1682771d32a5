#include "base/dictionary.h"

#include <stdlib.h>

/* Sets *hash to the one under which the key is, or would be. Keys that collide take the next. */
static tmxi_dictionary_entry *search(const tmxi_dictionary *dictionary, uint64_t scope,
                                     const char *key, uint64_t *hash) {
    *hash = tmxi_hash_text(tmxi_hash(0, scope), key);
    for (uint64_t index; (index = tmxi_table_get(&dictionary->indices, *hash)); ++*hash) {
        tmxi_dictionary_entry *entry = &dictionary->entries.items[index - 1];
        if (entry->scope == scope && strcmp(entry->key, key) == 0) {
            return entry;
        }
    }
    return NULL;
}

tmxi_dictionary_entry *tmxi_dictionary_find(const tmxi_dictionary *dictionary, uint64_t scope,
                                            const char *key) {
    return search(dictionary, scope, key, &(uint64_t){0});
}

uint64_t tmxi_dictionary_get(const tmxi_dictionary *dictionary, uint64_t scope, const char *key) {
    const tmxi_dictionary_entry *entry = tmxi_dictionary_find(dictionary, scope, key);
    return entry ? entry->value : 0;
}

uint64_t *tmxi_dictionary_slot(tmxi_dictionary *dictionary, uint64_t scope, const char *key) {
    uint64_t hash = 0;
    tmxi_dictionary_entry *entry = search(dictionary, scope, key, &hash);
    if (!entry) {
        key = tmxi_arena_text(&dictionary->arena, key);
        if (!key || !TMXI_RESERVE(dictionary->entries, 1) ||
            !tmxi_table_set(&dictionary->indices, hash, dictionary->entries.count + 1)) {
            return NULL;
        }
        entry = &dictionary->entries.items[dictionary->entries.count++];
        *entry = (tmxi_dictionary_entry){.key = key, .scope = scope};
    }
    return &entry->value;
}

void tmxi_dictionary_free(tmxi_dictionary *dictionary) {
    free(dictionary->entries.items);
    tmxi_table_free(&dictionary->indices);
    tmxi_arena_free(&dictionary->arena);
    *dictionary = (tmxi_dictionary){0};
}
