#include "base/quote.h"

#include "base/text.h"

#define REPLACEMENT "\xEF\xBF\xBD"

static const char *json_escape(int32_t code) {
    switch (code) {
    case '"':
        return "\\\"";
    case '\\':
        return "\\\\";
    case '\n':
        return "\\n";
    case '\t':
        return "\\t";
    default:
        return code == TMXI_NOT_UTF8 ? REPLACEMENT : NULL;
    }
}

static const char *xml_escape(int32_t code) {
    switch (code) {
    case '"':
        return "&quot;";
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '\n':
        return "&#10;";
    case '\r':
        return "&#13;";
    case '\t':
        return "&#9;";
    default:
        return code < ' ' || code == 0xFFFE || code == 0xFFFF ? REPLACEMENT : NULL;
    }
}

static void put_string(tmxi_buffer *buffer, const char *text, const char *(*escape)(int32_t)) {
    tmxi_put(buffer, "\"");
    while (*text) {
        const char *start = text;
        int32_t code = tmxi_text_next(&text);
        const char *escaped = escape(code);
        if (escaped) {
            tmxi_put(buffer, escaped);
        } else if (code < ' ') {
            tmxi_put_format(buffer, "\\u%04x", (unsigned)code); /* Only JSON comes here. */
        } else {
            tmxi_put_bytes(buffer, start, (size_t)(text - start));
        }
    }
    tmxi_put(buffer, "\"");
}

void tmxi_put_json_string(tmxi_buffer *buffer, const char *text) {
    put_string(buffer, text, json_escape);
}

void tmxi_put_xml_string(tmxi_buffer *buffer, const char *text) {
    put_string(buffer, text, xml_escape);
}

void tmxi_put_json_strings(tmxi_buffer *buffer, const char *const *texts, size_t count) {
    tmxi_put(buffer, "[");
    for (size_t i = 0; i < count; i++) {
        tmxi_put(buffer, i ? ", " : "");
        tmxi_put_json_string(buffer, texts[i]);
    }
    tmxi_put(buffer, "]");
}

void tmxi_put_printable(tmxi_buffer *buffer, const char *text) {
    size_t start = buffer->size;
    tmxi_put(buffer, text);
    tmxi_buffer_text(buffer);
    if (!buffer->failed) {
        tmxi_text_make_printable(buffer->data + start);
    }
}
