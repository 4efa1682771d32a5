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

static const char *c_escape(int32_t code) {
    if (code == TMXI_NOT_UTF8) {
        return "\\357\\277\\275";
    }
    return code == '?' ? "\\?" : json_escape(code); /* Two would begin a trigraph. */
}

static const char *csv_escape(int32_t code) {
    if (code == TMXI_NOT_UTF8) {
        return REPLACEMENT;
    }
    return code == '"' ? "\"\"" : NULL;
}

/* Each of these writes one byte of a character that has no escape of its own. */

static void put_plain_byte(tmxi_buffer *buffer, unsigned char byte) {
    tmxi_put_bytes(buffer, (const char *)&byte, 1);
}

static void put_json_byte(tmxi_buffer *buffer, unsigned char byte) {
    if (byte < ' ') {
        tmxi_put_format(buffer, "\\u%04x", byte);
    } else {
        put_plain_byte(buffer, byte);
    }
}

static void put_lua_byte(tmxi_buffer *buffer, unsigned char byte) {
    if (byte < ' ') {
        tmxi_put_format(buffer, "\\%03d", byte);
    } else {
        put_plain_byte(buffer, byte);
    }
}

static void put_c_byte(tmxi_buffer *buffer, unsigned char byte) {
    if (byte < ' ' || byte > '~') {
        tmxi_put_format(buffer, "\\%03o", byte);
    } else {
        put_plain_byte(buffer, byte);
    }
}

static inline void put_string(tmxi_buffer *buffer, const char *opening, const char *text,
                              const char *(*escape)(int32_t),
                              void (*put_byte)(tmxi_buffer *, unsigned char)) {
    tmxi_put(buffer, opening);
    while (*text) {
        const char *start = text;
        const char *escaped = escape(tmxi_text_next(&text));
        if (escaped) {
            tmxi_put(buffer, escaped);
        }
        while (!escaped && start < text) {
            put_byte(buffer, (unsigned char)*start++);
        }
    }
    tmxi_put(buffer, "\"");
}

void tmxi_put_json_string(tmxi_buffer *buffer, const char *text) {
    put_string(buffer, "\"", text, json_escape, put_json_byte);
}

void tmxi_put_xml_string(tmxi_buffer *buffer, const char *text) {
    put_string(buffer, "\"", text, xml_escape, put_plain_byte);
}

void tmxi_put_lua_string(tmxi_buffer *buffer, const char *text) {
    put_string(buffer, "\"", text, json_escape, put_lua_byte);
}

void tmxi_put_c_string(tmxi_buffer *buffer, const char *text) {
    put_string(buffer, "\"", text, c_escape, put_c_byte);
}

/* Spreadsheets may skip white space first, and some take the full-width signs as well. */
static bool may_begin_formula(int32_t code) {
    enum { FULL_WIDTH = 0xFEE0 };
    code -= code > FULL_WIDTH + ' ' ? FULL_WIDTH : 0;
    return (code > 0 && code <= ' ') || code == '=' || code == '+' || code == '-' || code == '@';
}

void tmxi_put_csv_string(tmxi_buffer *buffer, const char *text) {
    const char *first = text;
    bool is_guarded = *text == '\'' || (*text && may_begin_formula(tmxi_text_next(&first)));
    put_string(buffer, is_guarded ? "\"'" : "\"", text, csv_escape, put_plain_byte);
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
