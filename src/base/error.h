/* Errors as data: the library never prints. */
#ifndef TMXI_BASE_ERROR_H
#define TMXI_BASE_ERROR_H

#include <stdarg.h>
#include <stdbool.h>

#include "base/buffer.h"
#include "base/compiler.h"

/* The values are those of tmxc_status. */
typedef enum { TMXI_USAGE = 2, TMXI_INPUT = 3, TMXI_WRITE = 4, TMXI_MEMORY = 5 } tmxi_status;

enum { TMXI_MESSAGE_SIZE = 4096 };

typedef struct {
    tmxi_status status;
    char message[TMXI_MESSAGE_SIZE]; /* One line of UTF-8. */
} tmxi_error;

/* Formats a message as one printable line, whatever the names in it hold. */
void tmxi_message_format(char message[TMXI_MESSAGE_SIZE], const char *format, va_list arguments)
    TMXI_PRINTF(2, 0);

void tmxi_error_set(tmxi_error *error, tmxi_status status, const char *format, ...)
    TMXI_PRINTF(3, 4);

/* Sets the error and is false, for `return TMXI_FAIL(...)`. */
#define TMXI_FAIL(...) (tmxi_error_set(__VA_ARGS__), false)

static inline bool tmxi_no_memory(tmxi_error *error) {
    return TMXI_FAIL(error, TMXI_MEMORY, "out of memory; free some, or split the map");
}

/* Frees the words that went into a message. If memory cut them short, that becomes the error. */
static inline void tmxi_error_free_text(tmxi_error *error, tmxi_buffer *words) {
    if (words->failed) {
        tmxi_no_memory(error);
    }
    tmxi_buffer_free(words);
}

#endif
