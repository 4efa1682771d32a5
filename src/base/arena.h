/* An arena allocator: many small allocations that are freed together. It starts zeroed. */
#pragma once

#include "base/buffer.h"

typedef struct {
    struct tmxi_arena_block *newest;
} tmxi_arena;

/* Each returns NULL when out of memory. Memory is zeroed, and aligned for pointers and doubles. */
void *tmxi_arena_allocate(tmxi_arena *arena, size_t size);
char *tmxi_arena_bytes(tmxi_arena *arena, const char *bytes, size_t size); /* Adds a NUL. */
char *tmxi_arena_text(tmxi_arena *arena, const char *text);

/* Moves a buffer's text into the arena and frees the buffer. NULL if either is out of memory. */
char *tmxi_arena_take(tmxi_arena *arena, tmxi_buffer *buffer);

/* Takes over all that `other` holds, which stays where it is. `other` is then empty. */
void tmxi_arena_adopt(tmxi_arena *arena, tmxi_arena *other);

void tmxi_arena_free(tmxi_arena *arena);
