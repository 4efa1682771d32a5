#include "tiled/cells/unpack.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>
#ifdef TMXI_HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

#include "base/array.h"
#include "base/text.h"

/* Added to windowBits, this makes inflate accept a zlib or a gzip header, as Tiled does. */
enum { EITHER_HEADER = 32 };

struct tmxi_unpacker {
    z_stream zlib;
#ifdef TMXI_HAVE_ZSTD
    ZSTD_DStream *zstd;
#endif
};

const char *tmxi_unpack_obstacle(const char *method) {
    if (tmxi_same(method, "zstd")) {
#ifdef TMXI_HAVE_ZSTD
        return NULL;
#else
        return "which this build lacks; install libzstd-dev and build again, or save with zlib";
#endif
    }
    return tmxi_same(method, "zlib") || tmxi_same(method, "gzip")
               ? NULL
               : "which Tiled does not write; save it with zlib, gzip or zstd";
}

static bool start(tmxi_unpacker *unpacker, const char *method) {
#ifdef TMXI_HAVE_ZSTD
    if (tmxi_same(method, "zstd")) {
        unpacker->zstd = ZSTD_createDStream();
        return unpacker->zstd != NULL;
    }
#endif
    (void)method;
    return inflateInit2(&unpacker->zlib, MAX_WBITS + EITHER_HEADER) == Z_OK;
}

static bool restart(tmxi_unpacker *unpacker) {
#ifdef TMXI_HAVE_ZSTD
    if (unpacker->zstd) {
        return !ZSTD_isError(ZSTD_DCtx_reset(unpacker->zstd, ZSTD_reset_session_only));
    }
#endif
    return inflateReset2(&unpacker->zlib, MAX_WBITS + EITHER_HEADER) == Z_OK;
}

bool tmxi_unpacker_start(tmxi_unpacker **unpacker, const char *method) {
    if (*unpacker) {
        return restart(*unpacker);
    }
    *unpacker = tmxi_allocate(1, sizeof **unpacker);
    return *unpacker && start(*unpacker, method);
}

#ifdef TMXI_HAVE_ZSTD
static tmxi_unpack_result unpack_zstd(ZSTD_DStream *zstd, tmxi_unpack_step *step) {
    ZSTD_inBuffer in = {.src = step->in, .size = step->in_size, .pos = 0};
    ZSTD_outBuffer out = {.dst = step->out, .size = step->out_size, .pos = 0};
    size_t result = ZSTD_decompressStream(zstd, &out, &in);
    *step = (tmxi_unpack_step){.in = step->in + in.pos,
                               .in_size = in.size - in.pos,
                               .out = step->out,
                               .out_size = out.pos};
    if (ZSTD_isError(result)) {
        ZSTD_ErrorCode code = ZSTD_getErrorCode(result);
        if (code == ZSTD_error_frameParameter_windowTooLarge) {
            return TMXI_UNPACK_TOO_WIDE;
        }
        return code == ZSTD_error_memory_allocation ? TMXI_UNPACK_NO_MEMORY : TMXI_UNPACK_BROKEN;
    }
    return result ? TMXI_UNPACK_MORE : TMXI_UNPACK_END;
}
#endif

static tmxi_unpack_result unpack_zlib(z_stream *zlib, tmxi_unpack_step *step) {
    zlib->next_in = step->in;
    zlib->avail_in = (uInt)step->in_size;
    zlib->next_out = step->out;
    zlib->avail_out = (uInt)step->out_size;
    int result = inflate(zlib, Z_NO_FLUSH);
    *step = (tmxi_unpack_step){.in = zlib->next_in,
                               .in_size = zlib->avail_in,
                               .out = step->out,
                               .out_size = step->out_size - zlib->avail_out};
    switch (result) {
    case Z_OK:
    case Z_BUF_ERROR:
        return TMXI_UNPACK_MORE;
    case Z_STREAM_END:
        return TMXI_UNPACK_END;
    case Z_MEM_ERROR:
        return TMXI_UNPACK_NO_MEMORY;
    default:
        return TMXI_UNPACK_BROKEN;
    }
}

tmxi_unpack_result tmxi_unpack(tmxi_unpacker *unpacker, tmxi_unpack_step *step) {
#ifdef TMXI_HAVE_ZSTD
    if (unpacker->zstd) {
        return unpack_zstd(unpacker->zstd, step);
    }
#endif
    return unpack_zlib(&unpacker->zlib, step);
}

void tmxi_unpacker_free(tmxi_unpacker *unpacker) {
    if (unpacker) {
        inflateEnd(&unpacker->zlib); /* Harmless on a stream that was never started. */
#ifdef TMXI_HAVE_ZSTD
        ZSTD_freeDStream(unpacker->zstd);
#endif
        free(unpacker);
    }
}
