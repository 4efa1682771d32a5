/* Cells as decimal numbers between commas: CSV in TMX, an array in TMJ. */
#include "tiled/cells/stream.h"

#include "base/number.h"
#include "base/text.h"

/* The slow path, for all but digits and a comma. JSON may write an integer as 1.0 or 2.1e+09. */
static bool read_unusual(const tmxi_cell_stream *stream, const char *start, const char **at,
                         uint64_t *gid) {
    const char *end = start;
    while (end < stream->end && *end != ',' && !tmxi_is_space(*end)) {
        end++;
    }
    size_t size = (size_t)(end - start);
    double number = 0;
    if (!size) {
        return TMXI_FAIL_CELLS(stream, start, "has a comma with no tile number before it; add one");
    }
    if ((!stream->is_json && strspn(start, "0123456789") < size) ||
        !tmxi_number_read_whole(start, size, 0, UINT32_MAX, &number)) {
        return TMXI_FAIL_CELLS(stream, start,
                               "has \"%.*s\" for a tile; make it a whole number from 0 to "
                               "4294967295",
                               size < 40 ? (int)size : 40, start);
    }
    *gid = (uint64_t)number;
    *at = tmxi_skip_space(end, stream->end);
    return *at == stream->end || **at == ',' ||
           TMXI_FAIL_CELLS(stream, start, "has no comma after the tile %.*s; add one",
                           size < 40 ? (int)size : 40, start);
}

/* Reads the number at `at`, if any is left, with its comma. */
static bool read_one(tmxi_cell_stream *stream, const char **at) {
    const char *start = *at = tmxi_skip_space(*at, stream->end);
    if (start == stream->end) {
        return true;
    }
    uint64_t gid = 0;
    while (tmxi_is_digit(**at)) { /* The byte at the end is never a digit. */
        gid = gid * 10 + (uint64_t)(*(*at)++ - '0');
    }
    bool is_usual = **at == ',' && *at > start && *at - start <= 10 && gid <= UINT32_MAX;
    if (!is_usual && !read_unusual(stream, start, at, &gid)) {
        return false;
    }
    *at += *at < stream->end;
    return tmxi_cells_put_one(stream, (uint32_t)gid);
}

bool tmxi_decode_numbers(tmxi_cell_stream *stream) {
    tmxi_cell_block block;
    char tail[TMXI_TEXT_REACH];
    bool ok = true;
    size_t size = 0;
    for (const char *at = stream->text; ok && at < stream->end;) {
        size_t left = (size_t)(stream->end - at);
        if (left < sizeof tail) {
            size =
                stream->scanner->numbers(memcpy(memset(tail, ' ', sizeof tail), at, left), &block);
        } else if (!size || memcmp(at, at - size, TMXI_BLOCK) != 0) { /* Else `block` is reused. */
            size = stream->scanner->numbers(at, &block);
        }
        at += size;
        ok = size ? tmxi_cells_put(stream, &block) : read_one(stream, &at);
    }
    return ok;
}
