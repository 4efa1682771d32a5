/* libxml2 could convert XML as it parses, but its byte offsets are then wrong, and cell data is
 * decoded by offset. JSON needs the same conversion, so it is done here, first, for both. */
#include "tiled/read/encoding.h"

#include <libxml/parser.h>
#include <stdio.h>
#include <utf8proc.h>

#include "base/text.h"

enum { NAME_SIZE = 32, PIECE_SIZE = 256 };

#define WESTERN "windows-1252"

/* UTF-16 or UTF-32 by the first bytes, or NULL. Without a byte order mark libxml2 knows only "<?",
 * but the first character of any XML or JSON is ASCII, so one of its two bytes is zero. */
static const char *wide_encoding(const unsigned char *in, size_t size) {
    if (size >= 4 && (tmxi_load32(in) == 0xFEFF || tmxi_load32(in) == 0xFFFE0000)) {
        return in[0] ? "UTF-32LE" : "UTF-32BE";
    }
    xmlCharEncoding found = xmlDetectCharEncoding(in, size < 2 ? 0 : 2);
    if (found == XML_CHAR_ENCODING_NONE && (size < 2 || !in[0] == !in[1])) {
        return NULL;
    }
    return found == XML_CHAR_ENCODING_UTF16LE || !in[1] ? "UTF-16LE" : "UTF-16BE";
}

/* The encoding that the XML declaration names, or NULL for none and for any UTF: some libraries
 * declare UTF-16 and then write UTF-8. As in browsers, Latin-1 means Windows-1252. */
static const char *declared_encoding(const char *text, char name[NAME_SIZE]) {
    char head[128];
    snprintf(head, sizeof head, "%.127s", text + strspn(text, " \t\r\n"));
    head[strcspn(head, ">")] = '\0';
    const char *at = tmxi_starts_with(head, "<?xml") ? strstr(head, "encoding") : NULL;
    if (!at || sscanf(at, "%*[^\"']%*c%31[^\"']", name) != 1 ||
        tmxi_text_matches("utf*", name, true)) {
        return NULL;
    }
    bool is_western = tmxi_text_matches("iso*8859-1", name, true) ||
                      tmxi_text_matches("latin*1", name, true) ||
                      tmxi_text_matches("*1252", name, true);
    return is_western ? WESTERN : name;
}

#if LIBXML_VERSION >= 21200
static void ignore_error(void *user, const xmlError *error) {
#else
static void ignore_error(void *user, xmlError *error) {
#endif
    (void)user, (void)error;
}

/* Windows-1252 is Latin-1 with letters in place of 32 control characters. libxml2 needs iconv for
 * it, which the Windows build lacks, and which refuses the five unassigned bytes. */
static bool convert_western(const tmxi_buffer *bytes, tmxi_buffer *out) {
    static const uint16_t letters[32] = {
        0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
        0x2039, 0x152,  0x8D,   0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    for (size_t i = 0; i < bytes->size; i++) {
        uint8_t text[4] = {(uint8_t)bytes->data[i]};
        int32_t code = text[0] >= 0x80 && text[0] < 0xA0 ? letters[text[0] - 0x80] : text[0];
        tmxi_put_bytes(out, (const char *)text, (size_t)utf8proc_encode_char(code, text));
    }
    return true;
}

/* Appends `bytes` to `out` as UTF-8. False at the first byte that is invalid in the encoding. */
static bool convert(const tmxi_buffer *bytes, const char *encoding, tmxi_buffer *out) {
    xmlCharEncodingHandler *handler = xmlFindCharEncodingHandler(encoding);
    xmlBuffer *from = xmlBufferCreateSize(2 * PIECE_SIZE); /* Neither will have to grow. */
    xmlBuffer *to = xmlBufferCreateSize(8 * PIECE_SIZE);
    size_t unit = tmxi_starts_with(encoding, "UTF-16") ? 2 : 1;
    out->failed |= !from || !to;
    bool ok = handler && !out->failed;
    for (size_t at = 0, used = 0; ok && at + unit <= bytes->size; at += used ? used : unit) {
        int size = bytes->size - at < PIECE_SIZE ? (int)(bytes->size - at) : PIECE_SIZE;
        xmlBufferAdd(from, (const xmlChar *)bytes->data + at, size);
        xmlCharEncInFunc(handler, to, from);
        used = (size_t)(size - xmlBufferLength(from));
        ok = used || unit == 2; /* An unpaired surrogate becomes U+FFFD. */
        tmxi_put(out, used ? "" : "\xEF\xBF\xBD");
        tmxi_put_bytes(out, (const char *)xmlBufferContent(to), (size_t)xmlBufferLength(to));
        xmlBufferEmpty(from);
        xmlBufferEmpty(to);
    }
    xmlBufferFree(from);
    xmlBufferFree(to);
    if (handler) {
        xmlCharEncCloseFunc(handler);
    }
    return ok;
}

bool tmxi_recode(tmxi_source *source, tmxc_error *error) {
    char name[NAME_SIZE];
    const tmxi_buffer *bytes = &source->bytes;
    const char *encoding = wide_encoding((const unsigned char *)bytes->data, bytes->size);
    if (!encoding && (encoding = declared_encoding(bytes->data, name))) {
        source->ascii_only = true;
        for (size_t i = 0; source->ascii_only && i < bytes->size; i++) {
            source->ascii_only = !(bytes->data[i] & 0x80);
        }
    }
    if (!encoding || source->ascii_only) {
        return true;
    }
    /* libxml2 would print conversion errors. The handler that stops it is per thread. */
    xmlInitParser();
    xmlStructuredErrorFunc old_handler = xmlStructuredError;
    void *old_user = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(NULL, ignore_error);
    tmxi_buffer out = {0};
    source->recoded = tmxi_same(encoding, WESTERN) ? convert_western(bytes, &out)
                                                   : convert(bytes, encoding, &out);
    xmlSetStructuredErrorFunc(old_user, old_handler);
    const char *text = tmxi_buffer_text(&out);
    if (out.failed || !source->recoded) {
        size_t line = 1 + tmxi_count_line_ends(text, out.failed ? 0 : out.size);
        tmxi_error_set(error, TMXI_ABOUT(TMXI_BAD_ENCODING, .file = source->name, .line = line),
                       "this cannot be read as %s; save the file as UTF-8", encoding);
        tmxi_error_free_text(error, &out);
        return false;
    }
    tmxi_buffer_free(&source->bytes);
    source->bytes = out;
    return true;
}
