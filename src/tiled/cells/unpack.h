/* zlib, gzip and zstd behind one streaming call. */
#ifndef TMXI_TILED_CELLS_UNPACK_H
#define TMXI_TILED_CELLS_UNPACK_H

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
    TMXI_UNPACK_TOO_WIDE, /* For zstd's own limit on its window, of 128 MiB. */
    TMXI_UNPACK_NO_MEMORY
} tmxi_unpack_result;

/* NULL if this build can unpack the method of that name; otherwise why not, and the remedy. */
const char *tmxi_unpack_obstacle(const char *method);

/* Makes *unpacker, or readies one of the same method for new data. False when memory is out. It
 * needs tmxi_unpacker_free in any case. */
bool tmxi_unpacker_start(tmxi_unpacker **unpacker, const char *method);
tmxi_unpack_result tmxi_unpack(tmxi_unpacker *unpacker, tmxi_unpack_step *step);
void tmxi_unpacker_free(tmxi_unpacker *unpacker);

#endif
