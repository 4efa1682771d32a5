#include "base/error.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

void tmxi_message_format(char message[TMXI_MESSAGE_SIZE], const char *format, va_list arguments) {
    if (vsnprintf(message, TMXI_MESSAGE_SIZE, format, arguments) < 0) {
        message[0] = '\0';
    }
    tmxi_text_make_printable(message);
}

void tmxi_error_set(tmxi_error *error, tmxi_status status, const char *format, ...) {
    char message[TMXI_MESSAGE_SIZE]; /* The arguments may point into error->message. */
    va_list arguments;
    va_start(arguments, format);
    tmxi_message_format(message, format, arguments);
    va_end(arguments);
    error->status = status;
    memcpy(error->message, message, strlen(message) + 1);
}
