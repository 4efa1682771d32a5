/* What the decoders share: positioning their blocks of cells, and passing them to the sink. */
#pragma once

#include "tiled/cells/cells.h"

typedef struct {
    const tmxi_source *source;
    const tmxi_layer *layer;
    tmxc_error *error;
    const tmxi_scanner *scanner;
    tmxi_gid_mask_sink sink;
    bool reports_empty;

    int32_t x, y; /* Of the chunk's first cell. */
    uint32_t width, column, row;
    uint64_t count, capacity; /* Cells decoded, which may be too many; and cells in the chunk. */

    const char *text, *end; /* What is being decoded. */
    size_t text_offset;     /* Where in the source that begins. */
    bool is_json;
    struct tmxi_unpacker *unpacker; /* Created when a chunk first needs it. */
    tmxi_buffer bytes;              /* Scratch space for decoded base64. */
} tmxi_cell_stream;

/* Each decodes stream->text. */
bool tmxi_decode_numbers(tmxi_cell_stream *stream);
bool tmxi_decode_base64(tmxi_cell_stream *stream);

/* Fails with `layer "Name" <what>`, at the line of `at`, which points into stream->text. */
void tmxi_cells_error(const tmxi_cell_stream *stream, tmxi_code code, const char *at,
                      const char *format, ...) TMXI_PRINTF(4, 5);
#define TMXI_FAIL_CELLS_AS(...) (tmxi_cells_error(__VA_ARGS__), false)
#define TMXI_FAIL_CELLS(stream, ...) TMXI_FAIL_CELLS_AS(stream, TMXI_BAD_CELLS, __VA_ARGS__)

bool tmxi_cells_paint(tmxi_cell_stream *stream, const tmxi_cell_block *block);

/* Each appends the next cells of the chunk. Those past its end are only counted. */
static inline bool tmxi_cells_put(tmxi_cell_stream *stream, const tmxi_cell_block *block) {
    stream->count += block->cell_count;
    if (!block->gid_mask_count && !stream->reports_empty &&
        stream->width - stream->column > block->cell_count) {
        stream->column += block->cell_count;
        return true;
    }
    return stream->count > stream->capacity || tmxi_cells_paint(stream, block);
}

static inline bool tmxi_cells_put_one(tmxi_cell_stream *stream, uint32_t gid) {
    tmxi_cell_block block;
    block.cell_count = 1;
    block.gid_mask_count = (gid & TMXI_GID_MASK) != 0;
    block.masks[0] = (tmxi_gid_mask){.cells = 1, .gid = gid};
    return tmxi_cells_put(stream, &block);
}
