/* Errors, warnings and hints as data: the library never prints. */
#pragma once

#include <stdarg.h>

#include "base/codes.h"
#include "base/dictionary.h"
#include "tmxcollider.h"

enum { TMXI_MESSAGE_SIZE = sizeof(((tmxc_error *)NULL)->message) };

/* What a diagnostic is about. The members are those of tmxc_diagnostic; zero means none. */
typedef struct {
    tmxi_code code;
    const char *file;
    size_t line;
    const char *layer, *tile;
    int32_t object;
    bool has_cell;
    int32_t cell_x, cell_y;
    const char *setting; /* A string constant. */
    /* The end of the message, with its leading punctuation. Only this part may name flags, so that
     * an editor can put its own menu entries in their place. */
    const char *advice;
} tmxi_subject;

#define TMXI_ABOUT(...) (&(tmxi_subject){.code = __VA_ARGS__})

/* Formats a message as one printable line, whatever the names in it hold. */
void tmxi_message_format(char message[TMXI_MESSAGE_SIZE], const char *format, va_list arguments)
    TMXI_PRINTF(2, 0);

/* The arguments may point into the error itself, to wrap a cause. */
void tmxi_error_set(tmxc_error *error, const tmxi_subject *subject, const char *format, ...)
    TMXI_PRINTF(3, 4);

/* Each sets the error and is false, for `return TMXI_FAIL(...)`. `path` may be NULL. */
#define TMXI_FAIL_ABOUT(...) (tmxi_error_set(__VA_ARGS__), false)
#define TMXI_FAIL(error, code, path, ...)                                                          \
    TMXI_FAIL_ABOUT(error, TMXI_ABOUT(code, .file = (path)), __VA_ARGS__)

static inline bool tmxi_no_memory(tmxc_error *error) {
    return TMXI_FAIL(error, TMXI_NO_MEMORY, NULL, "out of memory; free some, or split the map");
}

/* Frees text that went into a message. If memory cut it short, that becomes the error. */
static inline void tmxi_error_free_text(tmxc_error *error, tmxi_buffer *text) {
    if (text->failed) {
        tmxi_no_memory(error);
    }
    tmxi_buffer_free(text);
}

/* Gives an error another file name, for a file that is reached by several paths. */
void tmxi_error_move(tmxc_error *error, const char *file);

/* The receiver of one file's warnings and hints. */
typedef struct {
    const char *file;
    tmxc_map_options callbacks;
} tmxi_reporter;

void tmxi_warn(const tmxi_reporter *reporter, const tmxi_subject *subject, const char *format, ...)
    TMXI_PRINTF(3, 4);
void tmxi_hint(const tmxi_reporter *reporter, const tmxi_subject *subject, const char *format, ...)
    TMXI_PRINTF(3, 4);

/* Warns, unless `said` has the same words already. False when memory is out. */
bool tmxi_warn_once(const tmxi_reporter *reporter, tmxi_dictionary *said,
                    const tmxi_subject *subject, const char *format, ...) TMXI_PRINTF(4, 5);
