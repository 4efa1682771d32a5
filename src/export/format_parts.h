/* What the writers of collider files share. */
#pragma once

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"
#include "tmxcollider.h"

/* These four write into room that is there, and give the end of what they wrote. */

TMXI_INLINE static char *tmxi_text_at(char *at, const char *text) {
    size_t size = strlen(text);
    memcpy(at, text, size); /* NOLINT(bugprone-not-null-terminated-result) */
    return at + size;
}

TMXI_INLINE static char *tmxi_number_at(char *at, const char *before, double value) {
    at = tmxi_text_at(at, before);
    return at + tmxi_number_write(at, value);
}

TMXI_INLINE static char *tmxi_integer_at(char *at, const char *before, int64_t value) {
    at = tmxi_text_at(at, before);
    return at + tmxi_integer_write(at, value);
}

TMXI_INLINE static char *tmxi_rect_at(char *at, const char *before, tmxc_rect rect) {
    at = tmxi_integer_at(tmxi_integer_at(at, before, rect.x), ", ", rect.y);
    return tmxi_integer_at(tmxi_integer_at(at, ", ", rect.width), ", ", rect.height);
}

TMXI_INLINE static void tmxi_put_number_after(tmxi_buffer *out, const char *before, double value) {
    char *at = tmxi_buffer_room(out, strlen(before) + TMXI_NUMBER_SIZE);
    if (at) {
        out->size += (size_t)(tmxi_number_at(at, before, value) - at);
    }
}

TMXI_INLINE static void tmxi_put_integer_after(tmxi_buffer *out, const char *before,
                                               int64_t value) {
    char *at = tmxi_buffer_room(out, strlen(before) + TMXI_NUMBER_SIZE);
    if (at) {
        out->size += (size_t)(tmxi_integer_at(at, before, value) - at);
    }
}

static inline void tmxi_put_bool_after(tmxi_buffer *out, const char *before, bool value) {
    tmxi_put(out, before);
    tmxi_put(out, value ? "true" : "false");
}

TMXI_INLINE static void tmxi_put_rect(tmxi_buffer *out, const char *before, tmxc_rect rect,
                                      const char *after) {
    char *at = tmxi_buffer_room(out, strlen(before) + 4 * TMXI_NUMBER_SIZE);
    if (at) {
        out->size += (size_t)(tmxi_rect_at(at, before, rect) - at);
    }
    tmxi_put(out, after);
}
