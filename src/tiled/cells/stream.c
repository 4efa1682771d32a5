#include "tiled/cells/stream.h"

#include "base/text.h"

void tmxi_cells_error(const tmxi_cell_stream *stream, tmxi_code code, const char *at,
                      const char *format, ...) {
    char what[TMXI_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    tmxi_message_format(what, format, arguments);
    va_end(arguments);
    size_t line = tmxi_source_line(stream->source, stream->text_offset) +
                  tmxi_count_line_ends(stream->text, (size_t)(at - stream->text));
    tmxi_error_set(
        stream->error,
        TMXI_ABOUT(code, .file = stream->source->name, .line = line, .layer = stream->layer->name),
        "layer \"%.200s\" %s", stream->layer->name, what);
}

/* Paints `length` cells of a block, from its cell `first`, which lie in one word of one row. */
static bool paint_part(const tmxi_cell_stream *stream, const tmxi_cell_block *block, uint32_t first,
                       uint32_t length) {
    int32_t x = stream->x + (int32_t)stream->column;
    uint32_t shift = (uint32_t)x % TMXI_BLOCK;
    tmxi_gid_mask masks[TMXI_BLOCK + 1];
    size_t count = 0;
    uint64_t empty = tmxi_low_bits(length) << shift;
    for (size_t i = 0; i < block->gid_mask_count; i++) {
        uint64_t cells = block->masks[i].cells >> first << shift & empty;
        masks[count] = (tmxi_gid_mask){.cells = cells, .gid = block->masks[i].gid};
        count += cells != 0;
        empty &= ~cells;
    }
    if (stream->reports_empty && empty) {
        masks[count++] = (tmxi_gid_mask){.cells = empty, .gid = 0};
    }
    return !count || stream->sink.paint(stream->sink.user, x - (int32_t)shift,
                                        stream->y + (int32_t)stream->row, masks, count);
}

bool tmxi_cells_paint(tmxi_cell_stream *stream, const tmxi_cell_block *block) {
    for (uint32_t done = 0; done < block->cell_count;) {
        uint32_t in_row = stream->width - stream->column;
        uint32_t in_word = TMXI_BLOCK - ((uint32_t)stream->x + stream->column) % TMXI_BLOCK;
        uint32_t length = block->cell_count - done;
        length = length < in_row ? length : in_row;
        length = length < in_word ? length : in_word;
        if (!paint_part(stream, block, done, length)) {
            return false;
        }
        done += length;
        stream->column = length == in_row ? 0 : stream->column + length;
        stream->row += length == in_row;
    }
    return true;
}
