/* Cells as base64 of little-endian 32-bit numbers, compressed or not. Text becomes bytes, and bytes
 * become cells, a block at a time; unpacking stops as soon as there is more than the layer holds.
 */
#include "tiled/cell_stream.h"

#include <stdlib.h>

#include "base/text.h"
#include "tiled/unpack.h"

enum { BLOCK_SIZE = 3 << 13, NOT_BASE64 = 64 };

typedef struct {
    tmxi_cell_stream *stream;
    const char *at;
    uint32_t bits, bit_count; /* Read, but less than a byte. */
    bool padded;
    size_t waiting; /* Bytes at the start of `cells` that are less than a cell. */
    unsigned char packed[BLOCK_SIZE];
    unsigned char cells[BLOCK_SIZE + 4];
} decoder;

static uint32_t digit_value(char byte) {
    /* Each digit's value plus one, for the bytes from '+' to 'z'. */
    static const unsigned char values[256] = {
        ['+'] = 63, 0,  0,  0,  64, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 0,  0,  0,  0,  0,
        0,          0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18,
        19,         20, 21, 22, 23, 24, 25, 26, 0,  0,  0,  0,  0,  0,  27, 28, 29, 30, 31, 32,
        33,         34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52};
    return values[(unsigned char)byte] - 1U;
}

/* JSON writers escape some of base64's characters: Tiled the slash, others '+' and '='. */
static char take_character(decoder *state) {
    const char *at = state->at++;
    if (*at != '\\' || !state->stream->is_json) {
        return *at;
    }
    if (at[1] == 'u' && strspn(at + 2, "0123456789abcdefABCDEF") >= 4 && at[2] == '0' &&
        at[3] == '0') {
        char hex[] = {at[4], at[5], '\0'};
        state->at += 5;
        return (char)strtol(hex, NULL, 16);
    }
    state->at++;
    if (at[1] == 'n' || at[1] == 'r' || at[1] == 't') {
        return ' ';
    }
    return at[1] == '/' ? '/' : '\\';
}

static size_t read_whole_groups(decoder *state, unsigned char *out, size_t room) {
    const char *at = state->at;
    size_t size = 0;
    for (; state->stream->end - at >= 4 && room - size >= 3; at += 4, size += 3) {
        uint32_t bits = digit_value(at[0]) << 18 | digit_value(at[1]) << 12 |
                        digit_value(at[2]) << 6 | digit_value(at[3]);
        if (bits >> 24) {
            break;
        }
        out[size] = (unsigned char)(bits >> 16);
        out[size + 1] = (unsigned char)(bits >> 8);
        out[size + 2] = (unsigned char)bits;
    }
    state->at = at;
    return size;
}

/* Decodes up to BLOCK_SIZE bytes; *size is 0 at the end of the text. */
static bool read_bytes(decoder *state, unsigned char *out, size_t *size) {
    *size = 0;
    while (true) {
        if (!state->bit_count && !state->padded) {
            *size += read_whole_groups(state, out + *size, BLOCK_SIZE - *size);
        }
        if (*size == BLOCK_SIZE || state->at >= state->stream->end) {
            return true;
        }
        const char *start = state->at;
        char character = take_character(state);
        if (character == '=' || tmxi_is_space(character)) {
            state->padded |= character == '=';
            continue;
        }
        if (digit_value(character) >= NOT_BASE64 || state->padded) {
            return TMXI_FAIL_CELLS(state->stream, start,
                                   "has \"%c\" in its base64 data, where it cannot be; restore the "
                                   "file",
                                   character ? character : '?');
        }
        state->bits = state->bits << 6 | digit_value(character);
        state->bit_count += 6;
        if (state->bit_count >= 8) {
            state->bit_count -= 8;
            out[(*size)++] = (unsigned char)(state->bits >> state->bit_count);
        }
    }
}

/* Takes `size` new bytes that follow the waiting ones in state->cells. */
static bool put_cells(decoder *state, size_t size) {
    tmxi_cell_stream *stream = state->stream;
    const char *at = (const char *)state->cells;
    const char *end = at + state->waiting + size;
    while (end - at >= 4) {
        size_t count = 1 + tmxi_count_repeats(at + 4, end, 4);
        if (!tmxi_cells_put(stream, tmxi_load32(at), count)) {
            return false;
        }
        at += count * 4;
    }
    state->waiting = (size_t)(end - at);
    memmove(state->cells, at, state->waiting);
    return true;
}

static bool decode_plain(decoder *state) {
    for (size_t size = 1; size;) {
        if (!read_bytes(state, state->cells + state->waiting, &size) || !put_cells(state, size)) {
            return false;
        }
    }
    return true;
}

static bool decode_packed(decoder *state, tmxi_unpacker *unpacker) {
    tmxi_cell_stream *stream = state->stream;
    tmxi_unpack_step step = {0};
    for (tmxi_unpack_result result = TMXI_UNPACK_MORE; result != TMXI_UNPACK_END;) {
        if (!step.in_size) {
            step.in = state->packed;
            if (!read_bytes(state, state->packed, &step.in_size)) {
                return false;
            }
        }
        bool is_spent = !step.in_size;
        step.out = state->cells + state->waiting;
        step.out_size = BLOCK_SIZE;
        result = tmxi_unpack(unpacker, &step);
        if (result == TMXI_UNPACK_NO_MEMORY) {
            return tmxi_no_memory(stream->error);
        }
        if (result == TMXI_UNPACK_BROKEN ||
            (result == TMXI_UNPACK_MORE && is_spent && !step.out_size)) {
            return TMXI_FAIL_CELLS(stream, stream->text,
                                   "has %s data that is damaged or cut off; restore the file",
                                   stream->layer->compression);
        }
        if (!put_cells(state, step.out_size)) {
            return false;
        }
        if (stream->count > stream->capacity) {
            return TMXI_FAIL_CELLS(stream, stream->text,
                                   "unpacks to more than the %zu tiles of its size; mend the size, "
                                   "or restore the file",
                                   (size_t)stream->capacity);
        }
    }
    return true;
}

static bool decode_compressed(decoder *state, const char *method) {
    tmxi_cell_stream *stream = state->stream;
    const char *obstacle = tmxi_unpack_obstacle(method);
    if (obstacle) {
        return TMXI_FAIL_CELLS(stream, stream->text, "is compressed with \"%.40s\", %s", method,
                               obstacle);
    }
    tmxi_unpacker *unpacker = tmxi_unpacker_new(method);
    bool ok = unpacker ? decode_packed(state, unpacker) : tmxi_no_memory(stream->error);
    tmxi_unpacker_free(unpacker);
    return ok;
}

bool tmxi_decode_base64(tmxi_cell_stream *stream) {
    decoder state; /* Its blocks are not cleared: an infinite map comes here for every chunk. */
    state.stream = stream;
    state.at = stream->text;
    state.bits = state.bit_count = 0;
    state.padded = false;
    state.waiting = 0;
    const char *method = stream->layer->compression;
    if (!(*method ? decode_compressed(&state, method) : decode_plain(&state))) {
        return false;
    }
    return !state.waiting ||
           TMXI_FAIL_CELLS(stream, stream->text,
                           "has data that ends in the middle of a tile; check its compression, or "
                           "restore the file");
}
