/* A growable string. A zeroed one is empty. When memory runs out, `failed` is set and stays set, so
 * a writer need only check once, at the end. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "base/compiler.h"

/* Receives a buffer's text in pieces. Returning false marks the buffer as failed. */
typedef struct {
    bool (*write)(void *user, const char *bytes, size_t size);
    void *user;
} tmxi_text_sink;

typedef struct {
    char *data;
    size_t size, capacity;
    bool failed;
    /* If set, the buffer is flushed to it when full, and holds only the text since then. */
    const tmxi_text_sink *sink;
} tmxi_buffer;

bool tmxi_buffer_grow(tmxi_buffer *buffer, size_t extra);

/* Writes the text to the buffer's sink and empties the buffer. False if it has failed. */
bool tmxi_buffer_flush(tmxi_buffer *buffer);

/* Reserves `extra` bytes and a NUL at the end, and returns their address or NULL. The caller adds
 * what it uses to `size`. */
static inline char *tmxi_buffer_room(tmxi_buffer *buffer, size_t extra) {
    if (buffer->capacity - buffer->size <= extra && !tmxi_buffer_grow(buffer, extra)) {
        return NULL;
    }
    return buffer->data + buffer->size;
}

static inline void tmxi_put_bytes(tmxi_buffer *buffer, const char *bytes, size_t size) {
    char *room = tmxi_buffer_room(buffer, size);
    if (room && size) {
        memcpy(room, bytes, size);
        buffer->size += size;
    }
}

static inline void tmxi_put(tmxi_buffer *buffer, const char *text) {
    tmxi_put_bytes(buffer, text, strlen(text));
}

void tmxi_put_integer(tmxi_buffer *buffer, int64_t value);
void tmxi_put_number(tmxi_buffer *buffer, double value);
/* For text and integers only: printf writes fractions in the caller's locale. */
void tmxi_put_format(tmxi_buffer *buffer, const char *format, ...) TMXI_PRINTF(2, 3);

/* The text so far, ended by a NUL; "" after a failure. Valid until the buffer next changes. */
const char *tmxi_buffer_text(tmxi_buffer *buffer);
/* Returns the text, which the caller frees, and resets the buffer. NULL after a failure. */
char *tmxi_buffer_take(tmxi_buffer *buffer);
void tmxi_buffer_free(tmxi_buffer *buffer);
