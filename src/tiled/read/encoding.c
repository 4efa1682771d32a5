/* libxml2 could convert XML as it parses, but its byte offsets are then wrong, and cell data is
 * decoded by offset. JSON needs the same conversion, so it is done here, first, for both. */
#include "tiled/read/encoding.h"

#include <stdio.h>

#include "base/text.h"

enum { NAME_SIZE = 32 };

static void put_character(tmxi_buffer *out, uint32_t code) {
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned more = (unsigned)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char bytes[4] = {(char)(leads[more] | code >> 6 * more)};
    for (unsigned i = 1; i <= more; i++) {
        bytes[i] = (char)(0x80 | (code >> 6 * (more - i) & 0x3F));
    }
    tmxi_put_bytes(out, bytes, more + 1);
}

/* `high` is the place, 0 or 1, of each unit's high byte. */
static void from_utf16(const unsigned char *in, size_t size, size_t high, tmxi_buffer *out) {
    uint32_t lead = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t unit = (uint32_t)in[i + high] << 8 | in[i + 1 - high];
        bool trails = lead && unit >> 10 == 0xDC00 >> 10;
        if (trails) {
            unit = 0x10000 + ((lead & 0x3FF) << 10 | (unit & 0x3FF));
        } else if (lead) {
            put_character(out, 0xFFFD);
        }
        lead = unit >> 10 == 0xD800 >> 10 ? unit : 0;
        if (!lead) {
            put_character(out, unit);
        }
    }
}

/* Windows-1252 is Latin-1 with letters in place of 32 control characters. */
static void from_windows_1252(const unsigned char *in, size_t size, tmxi_buffer *out) {
    static const uint16_t letters[32] = {
        0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
        0x2039, 0x152,  0x8D,   0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    for (size_t i = 0; i < size; i++) {
        put_character(out, in[i] >= 0x80 && in[i] < 0xA0 ? letters[in[i] - 0x80] : in[i]);
    }
}

/* The encoding that the XML declaration names, or "". */
static void declared_encoding(const char *text, char name[NAME_SIZE]) {
    char head[128];
    snprintf(head, sizeof head, "%.127s", text + strspn(text, " \t\r\n"));
    head[strcspn(head, ">")] = '\0';
    const char *at = tmxi_starts_with(head, "<?xml") ? strstr(head, "encoding") : NULL;
    at = at ? strpbrk(at, "\"'") : NULL;
    snprintf(name, NAME_SIZE, "%.*s", at ? (int)strcspn(at + 1, "\"'") : 0, at ? at + 1 : "");
}

static bool is_western(const char *name) {
    return tmxi_text_matches("iso*8859-1", name, true) ||
           tmxi_text_matches("latin*1", name, true) || tmxi_text_matches("*1252", name, true);
}

static bool require_ascii(const tmxi_source *source, const char *name, tmxc_error *error) {
    for (size_t i = 0; i < source->bytes.size; i++) {
        if (source->bytes.data[i] & 0x80) {
            return TMXI_FAIL_AT(error, TMXI_BAD_ENCODING, source, i,
                                "text in the encoding %s cannot be read; save the file as UTF-8",
                                name);
        }
    }
    return true;
}

bool tmxi_recode(tmxi_source *source, tmxc_error *error) {
    const unsigned char *in = (const unsigned char *)source->bytes.data;
    size_t size = source->bytes.size;
    char name[NAME_SIZE];
    declared_encoding(source->bytes.data, name);
    tmxi_buffer out = {0};
    if (size >= 4 && (tmxi_load32(in) == 0xFEFF || tmxi_load32(in) == 0xFFFE0000)) {
        return TMXI_FAIL_AT(error, TMXI_BAD_ENCODING, source, 0,
                            "UTF-32 cannot be read; save the file as UTF-8");
    }
    if (size >= 2 && ((in[0] == 0xFF && in[1] == 0xFE) || (in[0] && !in[1]))) {
        from_utf16(in, size, 1, &out);
    } else if (size >= 2 && ((in[0] == 0xFE && in[1] == 0xFF) || (!in[0] && in[1]))) {
        from_utf16(in, size, 0, &out);
    } else if (is_western(name)) {
        from_windows_1252(in, size, &out);
    } else {
        /* Some libraries declare UTF-16 and then save UTF-8. The bytes decide. */
        source->recoded = name[0] && !tmxi_text_matches("utf*", name, true);
        return !source->recoded || require_ascii(source, name, error);
    }
    tmxi_buffer_text(&out);
    tmxi_buffer_free(&source->bytes);
    source->bytes = out;
    source->recoded = true;
    return !out.failed || tmxi_no_memory(error);
}
