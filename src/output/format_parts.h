/* What the writers of collider files share. */
#ifndef TMXI_OUTPUT_FORMAT_PARTS_H
#define TMXI_OUTPUT_FORMAT_PARTS_H

#include "base/buffer.h"
#include "base/text.h"
#include "tmxcollider.h"

static inline void tmxi_put_number_after(tmxi_buffer *out, const char *before, double value) {
    tmxi_put(out, before);
    tmxi_put_number(out, value);
}

static inline void tmxi_put_integer_after(tmxi_buffer *out, const char *before, int64_t value) {
    tmxi_put(out, before);
    tmxi_put_integer(out, value);
}

static inline void tmxi_put_bool_after(tmxi_buffer *out, const char *before, bool value) {
    tmxi_put(out, before);
    tmxi_put(out, value ? "true" : "false");
}

static inline void tmxi_put_rect(tmxi_buffer *out, const char *before, tmxc_rect rect,
                                 const char *after) {
    tmxi_put_integer_after(out, before, rect.x);
    tmxi_put_integer_after(out, ", ", rect.y);
    tmxi_put_integer_after(out, ", ", rect.width);
    tmxi_put_integer_after(out, ", ", rect.height);
    tmxi_put(out, after);
}

/* Whether a character may stand in an identifier of C or Lua, though a digit may not begin one. */
static inline bool tmxi_is_name_character(int32_t code) {
    return code == '_' || (code >= '0' && code <= '9') || (code >= 'a' && code <= 'z') ||
           (code >= 'A' && code <= 'Z');
}

#endif
