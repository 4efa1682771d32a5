/* Checks each chunk, finds its text, and hands that to the decoder of its encoding. */
#include "tiled/cells/stream.h"

#include <inttypes.h>

#include "base/number.h"
#include "base/table.h"
#include "base/text.h"
#include "tiled/cells/unpack.h"
#include "tiled/read/xml.h"

/* Where to report a wrong cell count: in CSV with a row on each line, the first line of the wrong
 * length; otherwise the start of the text. */
static const char *find_bad_row(const tmxi_cell_stream *stream) {
    const char *odd = NULL;
    bool has_whole_row = false;
    uint64_t numbers = 0;
    for (const char *at = stream->text; at <= stream->end; at++) {
        if (at == stream->end || *at == '\n') {
            has_whole_row |= numbers == stream->width;
            odd = !odd && numbers && numbers != stream->width ? at : odd;
            numbers = 0;
        } else {
            numbers += tmxi_is_digit(at[0]) && !tmxi_is_digit(at[1]);
        }
    }
    return odd && has_whole_row ? odd : stream->text;
}

static bool decode_text(tmxi_cell_stream *stream, const tmxi_chunk *chunk) {
    const char *encoding = stream->layer->encoding;
    bool is_base64 = stream->is_json ? stream->text[-1] == '"' : tmxi_same(encoding, "base64");
    if (tmxi_skip_space(stream->text, stream->end) == stream->end) {
        if (!stream->count && !stream->is_json) {
            return true; /* Tiled takes <data> with nothing in it as an empty layer. */
        }
    } else if (!stream->is_json && !*encoding) {
        return TMXI_FAIL_CELLS(stream, stream->text,
                               "has cell text but no encoding; add encoding=\"csv\" or "
                               "encoding=\"base64\" to its <data>");
    } else if (!(is_base64 ? tmxi_decode_base64(stream) : tmxi_decode_numbers(stream))) {
        return false;
    }
    return stream->count == stream->capacity ||
           TMXI_FAIL_CELLS(stream, is_base64 ? stream->text : find_bad_row(stream),
                           "holds %" PRIu64 " tiles, but %dx%d needs %" PRIu64
                           "; mend the data or the size, or restore the file",
                           stream->count, chunk->width, chunk->height, stream->capacity);
}

/* Content with <tile> elements, comments, CDATA or character references goes through libxml2. */
typedef struct {
    tmxi_cell_stream *stream;
    tmxi_buffer text;
} markup_reader;

static bool on_tag(void *user, const tmxi_xml_tag *tag) {
    tmxi_cell_stream *stream = ((markup_reader *)user)->stream;
    if (!tmxi_same(tag->name, "tile")) {
        return true;
    }
    const char *text = tmxi_xml_value(tag, "gid");
    double gid = 0;
    if (text && !tmxi_number_read_whole(text, strlen(text), 0, UINT32_MAX, &gid)) {
        return TMXI_FAIL_AT(stream->error, TMXI_BAD_CELLS, stream->source, tag->span.start,
                            "layer \"%.200s\" has the gid \"%.40s\"; make it a whole number from 0 "
                            "to 4294967295",
                            stream->layer->name, text);
    }
    return tmxi_cells_put_one(stream, (uint32_t)gid);
}

static void on_text(void *user, const char *text, size_t size) {
    markup_reader *state = user;
    if (!state->stream->count || tmxi_skip_space(text, text + size) < text + size) {
        tmxi_put_bytes(&state->text, text, size);
    }
}

/* Keeps a comment's line ends, so that errors after it name the right line. */
static void on_comment(void *user, const char *text) {
    for (; (text = strchr(text, '\n')); text++) {
        on_text(user, "\n", 1);
    }
}

static bool decode_markup(tmxi_cell_stream *stream, const tmxi_chunk *chunk) {
    markup_reader state = {.stream = stream};
    tmxi_xml_handler handler = {
        .open = on_tag, .text = on_text, .comment = on_comment, .user = &state};
    bool ok = tmxi_xml_parse(stream->source, chunk->element, &handler, stream->error);
    stream->text = tmxi_buffer_text(&state.text);
    stream->end = stream->text + state.text.size;
    ok = ok && (state.text.failed ? tmxi_no_memory(stream->error) : decode_text(stream, chunk));
    tmxi_buffer_free(&state.text);
    return ok;
}

static bool is_in_range(double first, int32_t size) {
    return tmxi_number_is_whole(first, -TMXI_MAX_CELL_DISTANCE,
                                (double)TMXI_MAX_CELL_DISTANCE - size);
}

static bool has_markup(const char *text, size_t size) {
    enum { PIECE_SIZE = 1 << 14 }; /* Small enough for the second search to hit the cache. */
    for (size_t piece = 0; size; text += piece, size -= piece) {
        piece = size < PIECE_SIZE ? size : PIECE_SIZE;
        if (memchr(text, '<', piece) || memchr(text, '&', piece)) {
            return true;
        }
    }
    return false;
}

static bool decode_chunk(tmxi_cell_stream *stream, const tmxi_chunk *chunk, uint64_t *total) {
    size_t size = chunk->content.end - chunk->content.start;
    stream->text_offset = chunk->content.start;
    stream->text = stream->source->bytes.data + chunk->content.start;
    stream->end = stream->text + size;
    if (chunk->width < 0 || chunk->height < 0) {
        return TMXI_FAIL_CELLS(stream, stream->text, "has the size %dx%d; make it positive",
                               chunk->width, chunk->height);
    }
    stream->capacity = (uint64_t)chunk->width * (uint64_t)chunk->height;
    *total += stream->capacity;
    if (*total > TMXI_MAX_LAYER_CELLS) {
        return TMXI_FAIL_CELLS_AS(stream, TMXI_OVER_LIMIT, stream->text,
                                  "has %" PRIu64
                                  " cells or more, over the limit of %d; split the map",
                                  *total, TMXI_MAX_LAYER_CELLS);
    }
    double x = chunk->x + stream->layer->shift_x;
    double y = chunk->y + stream->layer->shift_y;
    if (!is_in_range(x, chunk->width) || !is_in_range(y, chunk->height)) {
        return TMXI_FAIL_CELLS(stream, stream->text,
                               "is not on whole cells within %d of 0,0; mend its x and y",
                               TMXI_MAX_CELL_DISTANCE);
    }
    stream->x = (int32_t)x;
    stream->y = (int32_t)y;
    stream->width = (uint32_t)chunk->width;
    stream->column = stream->row = 0;
    stream->count = 0;
    return !stream->is_json && has_markup(stream->text, size) ? decode_markup(stream, chunk)
                                                              : decode_text(stream, chunk);
}

/* Chunks as Tiled writes them cannot overlap: they have one size, and are aligned and distinct. */
bool tmxi_chunks_may_overlap(const tmxi_layer *layer) {
    tmxi_table places = {0};
    bool may = false;
    for (size_t i = 0; layer->chunks.count > 1 && i < layer->chunks.count && !may; i++) {
        const tmxi_chunk *chunk = &layer->chunks.items[i];
        uint64_t *seen = tmxi_table_slot(&places, tmxi_cell_key(chunk->x, chunk->y));
        may = !seen || (*seen)++ || chunk->width <= 0 || chunk->height <= 0 ||
              chunk->width != layer->chunks.items[0].width ||
              chunk->height != layer->chunks.items[0].height || chunk->x % chunk->width ||
              chunk->y % chunk->height;
    }
    tmxi_table_free(&places);
    return may;
}

bool tmxi_layer_gid_masks(const tmxi_map *map, const tmxi_layer *layer, tmxi_gid_mask_sink sink,
                          tmxc_error *error) {
    const char *encoding = layer->encoding;
    if (*encoding && !tmxi_same(encoding, "csv") && !tmxi_same(encoding, "base64")) {
        return TMXI_FAIL_AT(
            error, TMXI_BAD_CELLS, &map->source, layer->span.start,
            "layer \"%.200s\" has the unknown encoding \"%.40s\"; save it as CSV or Base64",
            layer->name, encoding);
    }
    tmxi_cell_stream stream = {.source = &map->source,
                               .layer = layer,
                               .error = error,
                               .scanner = tmxi_scanner_at(0),
                               .sink = sink,
                               .reports_empty = tmxi_chunks_may_overlap(layer),
                               .is_json = tmxi_source_is_json(&map->source)};
    uint64_t total = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < layer->chunks.count; i++) {
        ok = decode_chunk(&stream, &layer->chunks.items[i], &total);
    }
    tmxi_unpacker_free(stream.unpacker);
    tmxi_buffer_free(&stream.bytes);
    return ok;
}
