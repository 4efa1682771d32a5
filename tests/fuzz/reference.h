/* Cell data, written and read in the plainest way, to hold the library's decoders against. */
#ifndef TESTS_FUZZ_REFERENCE_H
#define TESTS_FUZZ_REFERENCE_H

#include "fuzz.h"

enum { MOST_CELLS = 1 << 15, MOST_BYTES = 20 * MOST_CELLS };

typedef enum { NUMBERS, BASE64, ZLIB, GZIP, ZSTD, CODINGS } coding;

/* DOUBTFUL data may be refused, but if it is taken, it has these cells. */
typedef enum { VALID, DOUBTFUL, INVALID, TOO_LARGE } decision;

typedef struct {
    size_t count;
    uint32_t gids[MOST_CELLS];
} cells;

typedef struct {
    size_t size;
    char data[MOST_BYTES + 1];
} bytes;

void put_bytes(bytes *out, const void *data, size_t size);

/* `style` chooses the blank space. */
void write_numbers(const cells *in, size_t width, unsigned style, bytes *out);
void write_base64(const bytes *in, unsigned style, bool is_json, bytes *out);
void write_binary(const cells *in, coding method, unsigned level, bytes *out);

/* Gives a bare deflate stream the header and the checksum that random bytes would never have. */
void wrap_deflate(const bytes *in, coding method, bytes *out);

decision read_numbers(const bytes *in, bool is_json, cells *out);
decision read_base64(const bytes *in, bytes *out);
decision read_binary(const bytes *in, coding method, cells *out);

#endif
