#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/number.h"

enum { LEAST_ROOM = 128, FLUSH_SIZE = 1 << 16 };

bool tmxi_buffer_flush(tmxi_buffer *buffer) {
    buffer->failed =
        buffer->failed ||
        (buffer->size && !buffer->sink->write(buffer->sink->user, buffer->data, buffer->size));
    buffer->size = 0;
    return !buffer->failed;
}

bool tmxi_buffer_grow(tmxi_buffer *buffer, size_t extra) {
    if (buffer->sink && buffer->size >= FLUSH_SIZE && tmxi_buffer_flush(buffer) &&
        buffer->capacity > extra) {
        return true;
    }
    if (buffer->failed || extra > SIZE_MAX / 4 ||
        !tmxi_array_grow(&buffer->data, &buffer->capacity, buffer->size + extra + LEAST_ROOM, 1)) {
        buffer->failed = true;
    }
    return !buffer->failed;
}

void tmxi_put_integer(tmxi_buffer *buffer, int64_t value) {
    char *room = tmxi_buffer_room(buffer, TMXI_NUMBER_SIZE);
    if (room) {
        buffer->size += tmxi_integer_write(room, value);
    }
}

void tmxi_put_number(tmxi_buffer *buffer, double value) {
    char *room = tmxi_buffer_room(buffer, TMXI_NUMBER_SIZE);
    if (room) {
        buffer->size += tmxi_number_write(room, value);
    }
}

void tmxi_put_format(tmxi_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = size > 0 ? tmxi_buffer_room(buffer, (size_t)size) : NULL;
    if (room) {
        va_start(arguments, format);
        buffer->size += (size_t)vsnprintf(room, (size_t)size + 1, format, arguments);
        va_end(arguments);
    }
}

const char *tmxi_buffer_text(tmxi_buffer *buffer) {
    char *end = tmxi_buffer_room(buffer, 0);
    if (!end || buffer->failed) {
        return "";
    }
    *end = '\0';
    return buffer->data;
}

char *tmxi_buffer_take(tmxi_buffer *buffer) {
    tmxi_buffer_text(buffer);
    char *text = NULL;
    if (!buffer->failed) {
        text = buffer->data;
        buffer->data = NULL;
    }
    tmxi_buffer_free(buffer);
    return text;
}

void tmxi_buffer_free(tmxi_buffer *buffer) {
    free(buffer->data);
    *buffer = (tmxi_buffer){0};
}
