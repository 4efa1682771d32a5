/* Streaming decompression of zlib, gzip and zstd data. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct tmxi_unpacker tmxi_unpacker;

typedef struct {
    const unsigned char *in; /* Moves past what was used. */
    size_t in_size;
    unsigned char *out;
    size_t out_size; /* The room before the call, the bytes written after it. */
} tmxi_unpack_step;

typedef enum {
    TMXI_UNPACK_MORE,
    TMXI_UNPACK_END,
    TMXI_UNPACK_BROKEN,
    TMXI_UNPACK_TOO_WIDE, /* The zstd window is over the decoder's limit of 128 MiB. */
    TMXI_UNPACK_NO_MEMORY
} tmxi_unpack_result;

/* NULL if this build can unpack the method of that name; otherwise why not, and the remedy. */
const char *tmxi_unpack_obstacle(const char *method);

/* Creates *unpacker, or resets an existing one of the same method for a new stream. False when out
 * of memory. Call tmxi_unpacker_free either way. */
bool tmxi_unpacker_start(tmxi_unpacker **unpacker, const char *method);
tmxi_unpack_result tmxi_unpack(tmxi_unpacker *unpacker, tmxi_unpack_step *step);
void tmxi_unpacker_free(tmxi_unpacker *unpacker);
