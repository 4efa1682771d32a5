/* Between the decoders of each encoding and the sink: turns "so many of this gid" into positions.
 */
#ifndef TMXI_TILED_CELL_STREAM_H
#define TMXI_TILED_CELL_STREAM_H

#include "tiled/cells.h"

typedef struct {
    const tmxi_source *source;
    const tmxi_layer *layer;
    tmxi_error *error;
    tmxi_cell_sink sink;
    bool tells_empty;

    int32_t x, y; /* Of the chunk's first cell. */
    uint32_t width, column, row;
    uint64_t count, capacity; /* Cells decoded, which may be too many; and cells in the chunk. */

    const char *text, *end; /* What is being decoded. */
    size_t text_offset;     /* Where in the source that begins. */
    bool is_json;
} tmxi_cell_stream;

/* Each decodes stream->text. */
bool tmxi_decode_numbers(tmxi_cell_stream *stream);
bool tmxi_decode_base64(tmxi_cell_stream *stream);

/* Fails with `layer "Name" <what>`, at the line of `at`, which points into stream->text. */
void tmxi_cells_error(const tmxi_cell_stream *stream, const char *at, const char *format, ...)
    TMXI_PRINTF(3, 4);
#define TMXI_FAIL_CELLS(...) (tmxi_cells_error(__VA_ARGS__), false)

/* Takes the next `count` cells. Those past the chunk's end are only counted. */
static inline bool tmxi_cells_put(tmxi_cell_stream *stream, uint32_t gid, uint64_t count) {
    stream->count += count;
    if (stream->count > stream->capacity) {
        return true;
    }
    gid = gid & TMXI_GID_MASK ? gid : 0;
    while (count) {
        uint32_t room = stream->width - stream->column;
        uint32_t length = count < room ? (uint32_t)count : room;
        if ((gid || stream->tells_empty) &&
            !stream->sink.paint(stream->sink.user, stream->x + (int32_t)stream->column,
                                stream->y + (int32_t)stream->row, (int32_t)length, gid)) {
            return false;
        }
        count -= length;
        stream->column = length == room ? 0 : stream->column + length;
        stream->row += length == room;
    }
    return true;
}

/* How many more times the `period` bytes before `at` repeat from there. Maps are mostly runs of one
 * tile, and a run is the same bytes again and again in every encoding. */
static inline size_t tmxi_count_repeats(const char *at, const char *end, size_t period) {
    const char *next = at;
    uint64_t difference = 0;
    while (end - next >= 8 && !(difference = tmxi_load64(next) ^ tmxi_load64(next - period))) {
        next += 8;
    }
    size_t same = (size_t)(next - at) + (difference ? tmxi_lowest_bit(difference) / 8 : 0);
    return !period || same < period ? 0 : (uint32_t)same / (uint32_t)period;
}

#endif
