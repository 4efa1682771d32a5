#include "reference.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#define SPACE " \t\r\n"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static bytes plain;

void put_bytes(bytes *out, const void *data, size_t size) {
    EXPECT(size <= MOST_BYTES - out->size, "raise MOST_BYTES");
    memcpy(out->data + out->size, data, size);
    out->data[out->size += size] = '\0';
}

static void put(bytes *out, const char *text) {
    put_bytes(out, text, strlen(text));
}

static void put_word(bytes *out, uint32_t word, bool is_big_endian) {
    for (int i = 0; i < 4; i++) {
        put_bytes(out, &(uint8_t){(uint8_t)(word >> 8 * (is_big_endian ? 3 - i : i))}, 1);
    }
}

void write_numbers(const cells *in, size_t width, unsigned style, bytes *out) {
    static const char *const commas[][2] = {
        {",", ",\n"}, {", ", ", "}, {",", ",\r\n"}, {", ", ",\n\t   "}};
    for (size_t i = 0; i < in->count; i++) {
        char number[16];
        snprintf(number, sizeof number, "%u", (unsigned)in->gids[i]);
        put(out, i ? commas[style % COUNT(commas)][i % width == 0] : "");
        put(out, number);
    }
}

void write_base64(const bytes *in, unsigned style, bool is_json, bytes *out) {
    size_t line = style == 2 ? 76 : style == 3 ? 33 : SIZE_MAX;
    size_t count = (in->size * 4 + 2) / 3;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *at = (const uint8_t *)in->data + i * 6 / 8; /* A NUL follows the last. */
        char digit = digits[(at[0] << 8 | at[1]) >> (10 - i * 6 % 8) & 63];
        if (is_json && style && (digit == '/' || digit == '+')) {
            put(out, digit == '/' ? "\\/" : "\\u002B");
        } else {
            put_bytes(out, &digit, 1);
        }
        if ((i + 1) % line == 0) {
            put(out, is_json ? "\\n" : "\r\n  ");
        }
    }
    put_bytes(out, "==", (4 - count % 4) % 4);
}

void write_binary(const cells *in, coding method, unsigned level, bytes *out) {
    plain.size = 0;
    for (size_t i = 0; i < in->count; i++) {
        put_word(method == BASE64 ? out : &plain, in->gids[i], false);
    }
    if (method == ZSTD) {
        out->size = ZSTD_compress(out->data, MOST_BYTES, plain.data, plain.size, (int)level);
    } else if (method != BASE64) {
        z_stream zlib = {(const Bytef *)plain.data, (uInt)plain.size, 0, (Bytef *)out->data,
                         MOST_BYTES};
        deflateInit2(&zlib, (int)level * 2, Z_DEFLATED, MAX_WBITS + (method == GZIP ? 16 : 0), 4,
                     Z_DEFAULT_STRATEGY);
        EXPECT(deflate(&zlib, Z_FINISH) == Z_STREAM_END, "");
        out->size = zlib.total_out;
        deflateEnd(&zlib);
    }
    out->data[out->size] = '\0';
}

/* Each unpacks into `plain`, and gives the number of bytes that it used; 0 if they are broken. */
static size_t inflate_all(const bytes *in, int window) {
    z_stream zlib = {(const Bytef *)in->data, (uInt)in->size, 0, (Bytef *)plain.data, MOST_BYTES};
    inflateInit2(&zlib, window);
    size_t used = inflate(&zlib, Z_FINISH) == Z_STREAM_END ? zlib.total_in : 0;
    plain.size = zlib.total_out;
    inflateEnd(&zlib);
    return used;
}

static size_t unpack_zstd(const bytes *in) {
    ZSTD_DStream *zstd = ZSTD_createDStream();
    ZSTD_inBuffer source = {in->data, in->size, 0};
    ZSTD_outBuffer target = {plain.data, MOST_BYTES, 0};
    size_t used = ZSTD_decompressStream(zstd, &target, &source) ? 0 : source.pos;
    plain.size = target.pos;
    ZSTD_freeDStream(zstd);
    return used;
}

void wrap_deflate(const bytes *in, coding method, bytes *out) {
    size_t used = inflate_all(in, -MAX_WBITS);
    const Bytef *data = (const Bytef *)plain.data;
    put_bytes(out, method == ZLIB ? "\x78\x9c" : "\x1f\x8b\x08\0\0\0\0\0\0\x03",
              method == ZLIB ? 2 : 10);
    put_bytes(out, in->data, used ? used : in->size);
    if (method == ZLIB) {
        put_word(out, (uint32_t)adler32(1, data, (uInt)plain.size), true);
    } else {
        put_word(out, (uint32_t)crc32(0, data, (uInt)plain.size), false);
        put_word(out, (uint32_t)plain.size, false);
    }
}

decision read_numbers(const bytes *in, bool is_json, cells *out) {
    decision result = VALID;
    const char *end = in->data + in->size;
    for (const char *at = in->data; (at += strspn(at, SPACE)) < end; at += at < end) {
        size_t size = strspn(at, is_json ? "0123456789.+-eE" : "0123456789");
        char *after = NULL;
        double number = strtod(at, &after);
        if (!size || after != at + size || number < 0 || number > UINT32_MAX ||
            number != (uint32_t)number) {
            return INVALID;
        }
        if (out->count == MOST_CELLS) {
            return TOO_LARGE;
        }
        out->gids[out->count++] = (uint32_t)number;
        result = size > 20 || strspn(at, "0123456789") < size ? DOUBTFUL : result;
        at = after + strspn(after, SPACE);
        if (at < end && *at != ',') {
            return INVALID;
        }
    }
    return result;
}

decision read_base64(const bytes *in, bytes *out) {
    bool is_padded = false;
    uint32_t bits = 0;
    for (size_t i = 0, count = 0; i < in->size; i++) {
        const char *digit = in->data[i] ? strchr(digits, in->data[i]) : NULL;
        if (digit && !is_padded) {
            bits = bits << 6 | (uint32_t)(digit - digits);
            if (count++ % 4) {
                put_bytes(out, &(uint8_t){(uint8_t)(bits >> count * 6 % 8)}, 1);
            }
        } else if (!in->data[i] || !strchr("=" SPACE, in->data[i])) {
            return INVALID;
        }
        is_padded |= in->data[i] == '=';
    }
    return VALID;
}

decision read_binary(const bytes *in, coding method, cells *out) {
    size_t used = method == BASE64 ? in->size
                  : method == ZSTD ? unpack_zstd(in)
                                   : inflate_all(in, MAX_WBITS + 32);
    const bytes *binary = method == BASE64 ? in : &plain;
    if (binary->size / 4 > MOST_CELLS) {
        return TOO_LARGE;
    }
    if ((method != BASE64 && !used) || binary->size % 4) {
        return INVALID;
    }
    for (out->count = 0; out->count < binary->size / 4; out->count++) {
        const uint8_t *at = (const uint8_t *)binary->data + out->count * 4;
        out->gids[out->count] = (uint32_t)(at[0] | at[1] << 8 | at[2] << 16) | (uint32_t)at[3]
                                                                                   << 24;
    }
    /* libzstd is stricter or laxer by the sizes of the shapes that it is given. */
    return used < in->size || method == ZSTD ? DOUBTFUL : VALID;
}
