#include "base/arena.h"

#include <stdlib.h>

enum { FIRST_BLOCK = 2048, LARGEST_BLOCK = 1 << 20 };

struct tmxi_arena_block {
    struct tmxi_arena_block *older;
    size_t used, size;
    uint64_t words[];
};

void *tmxi_arena_allocate(tmxi_arena *arena, size_t size) {
    if (size > SIZE_MAX / 2) {
        return NULL;
    }
    size = (size + 7) / 8 * 8;
    struct tmxi_arena_block *block = arena->newest;
    if (!block || block->size - block->used < size) {
        size_t room = FIRST_BLOCK;
        if (block) {
            room = block->size < LARGEST_BLOCK ? block->size * 2 : LARGEST_BLOCK;
        }
        room = room < size ? size : room;
        block = calloc(1, sizeof *block + room);
        if (!block) {
            return NULL;
        }
        block->older = arena->newest;
        block->size = room;
        arena->newest = block;
    }
    void *memory = block->words + block->used / 8;
    block->used += size;
    return memory;
}

char *tmxi_arena_bytes(tmxi_arena *arena, const char *bytes, size_t size) {
    char *copy = tmxi_arena_allocate(arena, size + 1);
    if (copy && size) {
        memcpy(copy, bytes, size);
    }
    return copy;
}

char *tmxi_arena_text(tmxi_arena *arena, const char *text) {
    return tmxi_arena_bytes(arena, text, strlen(text));
}

char *tmxi_arena_take(tmxi_arena *arena, tmxi_buffer *buffer) {
    char *text = buffer->failed ? NULL : tmxi_arena_bytes(arena, buffer->data, buffer->size);
    tmxi_buffer_free(buffer);
    return text;
}

void tmxi_arena_adopt(tmxi_arena *arena, tmxi_arena *other) {
    struct tmxi_arena_block **end = &other->newest;
    while (*end) {
        end = &(*end)->older;
    }
    *end = arena->newest;
    arena->newest = other->newest;
    other->newest = NULL;
}

void tmxi_arena_free(tmxi_arena *arena) {
    while (arena->newest) {
        struct tmxi_arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
