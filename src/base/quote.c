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
    return code == '?' ? "\\?" : json_escape(code); /* "??" would begin a trigraph. */
}

static const char *csv_escape(int32_t code) {
    if (code == TMXI_NOT_UTF8) {
        return REPLACEMENT;
    }
    return code == '"' ? "\"\"" : NULL;
}

/* How to write a byte of a character that has no named escape. */
typedef enum { RAW, JSON_CODES, LUA_CODES, C_CODES } byte_style;

static inline void put_byte(tmxi_buffer *buffer, unsigned char byte, byte_style style) {
    if (style == C_CODES && (byte < ' ' || byte > '~')) {
        tmxi_put_format(buffer, "\\%03o", byte);
    } else if (style != RAW && byte < ' ') {
        tmxi_put_format(buffer, style == JSON_CODES ? "\\u%04x" : "\\%03d", byte);
    } else {
        tmxi_put_bytes(buffer, (const char *)&byte, 1);
    }
}

static inline void put_string(tmxi_buffer *buffer, const char *opening, const char *text,
                              const char *(*escape)(int32_t), byte_style style) {
    tmxi_put(buffer, opening);
    while (*text) {
        if (*text >= ',' && *text <= '9') { /* Building ids need no escape in any format. */
            tmxi_put_bytes(buffer, text++, 1);
            continue;
        }
        const char *start = text;
        const char *escaped = escape(tmxi_text_next(&text));
        if (escaped) {
            tmxi_put(buffer, escaped);
        }
        while (!escaped && start < text) {
            put_byte(buffer, (unsigned char)*start++, style);
        }
    }
    tmxi_put(buffer, "\"");
}

void tmxi_put_json_string(tmxi_buffer *buffer, const char *text) {
    put_string(buffer, "\"", text, json_escape, JSON_CODES);
}

void tmxi_put_xml_string(tmxi_buffer *buffer, const char *text) {
    put_string(buffer, "\"", text, xml_escape, RAW);
}

void tmxi_put_lua_string(tmxi_buffer *buffer, const char *text) {
    put_string(buffer, "\"", text, json_escape, LUA_CODES);
}

void tmxi_put_c_string(tmxi_buffer *buffer, const char *text) {
    put_string(buffer, "\"", text, c_escape, C_CODES);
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
    put_string(buffer, is_guarded ? "\"'" : "\"", text, csv_escape, RAW);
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
