/* Decodes base64 of little-endian 32-bit gids, compressed or not. Text becomes bytes, and bytes
 * cells, a block at a time. Decompression stops as soon as it yields more than the layer holds. */
#include "tiled/cells/stream.h"

#include <stdlib.h>

#include "base/text.h"
#include "tiled/cells/unpack.h"

enum { PACKED_SIZE = 3 << 12, NOT_BASE64 = 64, BLOCK_BYTES = 4 * TMXI_BLOCK };

/* zlib copies its last 32 KiB after each call, which should be a small part of the output. */
enum { MOST_UNPACKED = 1 << 18 };

typedef struct {
    tmxi_cell_stream *stream;
    const char *at;
    uint32_t bits, bit_count; /* Read, but less than a byte. */
    bool padded;
    unsigned char *cells; /* Room for `room` bytes after the waiting ones, and a block more. */
    size_t room;
    size_t waiting; /* Bytes at the start of `cells` that are less than a cell. */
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

/* Decodes up to `room` bytes; *size is 0 at the end of the text. */
static bool read_bytes(decoder *state, unsigned char *out, size_t room, size_t *size) {
    *size = 0;
    while (true) {
        if (!state->bit_count && !state->padded) {
            *size += read_whole_groups(state, out + *size, room - *size);
        }
        if (*size == room || state->at >= state->stream->end) {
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

/* Turns the waiting bytes in state->cells, and `size` new ones after them, into cells. */
static bool put_cells(decoder *state, size_t size) {
    tmxi_cell_stream *stream = state->stream;
    const unsigned char *at = state->cells;
    size_t left = (state->waiting + size) / 4;
    for (tmxi_cell_block block; left; left -= block.cell_count, at += 4 * block.cell_count) {
        stream->scanner->gids(at, left < TMXI_BLOCK ? (uint32_t)left : TMXI_BLOCK, &block);
        if (!tmxi_cells_put(stream, &block)) {
            return false;
        }
    }
    state->waiting = (state->waiting + size) % 4;
    memmove(state->cells, at, state->waiting);
    return true;
}

static bool decode_plain(decoder *state) {
    for (size_t size = 1; size;) {
        if (!read_bytes(state, state->cells + state->waiting, state->room, &size) ||
            !put_cells(state, size)) {
            return false;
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
    if (!tmxi_unpacker_start(&stream->unpacker, method)) {
        return tmxi_no_memory(stream->error);
    }
    unsigned char packed[PACKED_SIZE];
    tmxi_unpack_step step = {0};
    for (tmxi_unpack_result result = TMXI_UNPACK_MORE; result != TMXI_UNPACK_END;) {
        if (!step.in_size) {
            step.in = packed;
            if (!read_bytes(state, packed, sizeof packed, &step.in_size)) {
                return false;
            }
        }
        bool is_input_empty = !step.in_size;
        step.out = state->cells + state->waiting;
        step.out_size = state->room;
        result = tmxi_unpack(stream->unpacker, &step);
        if (result == TMXI_UNPACK_NO_MEMORY) {
            return tmxi_no_memory(stream->error);
        }
        if (result == TMXI_UNPACK_TOO_WIDE) {
            return TMXI_FAIL_CELLS_AS(stream, TMXI_OVER_LIMIT, stream->text,
                                      "has zstd data whose window is over the limit of 128 MiB; "
                                      "save it again in Tiled, or pack it without --long");
        }
        if (result == TMXI_UNPACK_BROKEN ||
            (result == TMXI_UNPACK_MORE && is_input_empty && !step.out_size)) {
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

/* A layer's chunks share this scratch space. It is zeroed, since scanners read past the data. */
static unsigned char *reserve_scratch(tmxi_buffer *bytes, size_t size) {
    size_t extra = size > bytes->size ? size - bytes->size : 0;
    char *room = tmxi_buffer_room(bytes, extra);
    if (room) {
        memset(room, 0, extra);
        bytes->size += extra;
    }
    return room ? (unsigned char *)bytes->data : NULL;
}

bool tmxi_decode_base64(tmxi_cell_stream *stream) {
    decoder state = {.stream = stream, .at = stream->text, .room = MOST_UNPACKED};
    if (stream->capacity < MOST_UNPACKED / 4) {
        state.room = (size_t)stream->capacity * 4 + BLOCK_BYTES;
    }
    state.cells = reserve_scratch(&stream->bytes, 4 + state.room + BLOCK_BYTES);
    if (!state.cells) {
        return tmxi_no_memory(stream->error);
    }
    const char *method = stream->layer->compression;
    if (!(*method ? decode_compressed(&state, method) : decode_plain(&state))) {
        return false;
    }
    return !state.waiting ||
           TMXI_FAIL_CELLS(stream, stream->text,
                           "has data that ends in the middle of a tile; check its compression, or "
                           "restore the file");
}
