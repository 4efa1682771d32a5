#include "update/splice.h"

#include <stdlib.h>

#include "base/text.h"

/* Rewrites non-ASCII characters in the new text as XML character references. They occur only in
 * attribute values, where references are valid. */
static void escape_non_ascii(tmxi_splice *splice) {
    tmxi_buffer escaped = {.failed = splice->text.failed};
    const char *text = tmxi_buffer_text(&splice->text);
    const char *at = text;
    for (size_t i = 0; !escaped.failed && i < splice->edits.count; i++) {
        tmxi_edit *edit = &splice->edits.items[i];
        size_t end = i + 1 < splice->edits.count ? edit[1].text_start : splice->text.size;
        edit->text_start = escaped.size;
        while (at < text + end) {
            int32_t code = tmxi_text_next(&at);
            tmxi_put_format(&escaped, code < 0x80 ? "%c" : "&#%d;", code);
        }
    }
    tmxi_buffer_text(&escaped);
    tmxi_buffer_free(&splice->text);
    splice->text = escaped;
}

static bool list_slices(const tmxi_splice *splice, const tmxi_pair *order, tmxi_edited *out) {
    if (!TMXI_RESERVE(out->slices, 2 * splice->edits.count + 1)) {
        return false;
    }
    tmxi_slice *slices = out->slices.items;
    size_t copied = 0;
    for (size_t i = 0; i < splice->edits.count; i++) {
        const tmxi_edit *edit = &splice->edits.items[order[i].value];
        bool is_last = order[i].value + 1 == splice->edits.count;
        size_t text_end = is_last ? splice->text.size : edit[1].text_start;
        if (edit->span.start > copied) {
            slices[out->slices.count++] =
                (tmxi_slice){splice->bytes + copied, edit->span.start - copied};
        }
        slices[out->slices.count++] =
            (tmxi_slice){splice->text.data + edit->text_start, text_end - edit->text_start};
        copied = edit->span.end > copied ? edit->span.end : copied;
    }
    slices[out->slices.count++] =
        (tmxi_slice){splice->bytes + copied, splice->map->source.bytes.size - copied};
    return true;
}

bool tmxi_change_apply(const tmxi_map *map, const tmxi_layer_change *const *changes, size_t count,
                       tmxi_edited *out, tmxc_error *error) {
    const tmxi_buffer *bytes = &map->source.bytes;
    if (map->source.recoded || tmxi_text_valid_size(bytes->data, bytes->size) < bytes->size) {
        return TMXI_FAIL(error, TMXI_WRITE_FAILED, map->source.name,
                         "the map is not UTF-8 and was left alone; save it again in Tiled, "
                         "which writes UTF-8");
    }
    if (count && !changes[0]->layer && map->layer_count == TMXI_MAX_LAYERS) {
        return TMXI_FAIL(error, TMXI_OVER_LIMIT, map->source.name,
                         "one more layer would be over the limit of %d; merge some, or use "
                         "export",
                         TMXI_MAX_LAYERS);
    }
    tmxi_splice splice = {.map = map, .bytes = bytes->data, .error = error};
    tmxi_buffer_text(&splice.text);
    for (size_t i = 0; i < count; i++) {
        splice.change = changes[i];
        (tmxi_source_is_json(&map->source) ? tmxi_splice_json : tmxi_splice_xml)(&splice,
                                                                                 i + 1 == count);
    }
    if (map->source.ascii_only) {
        escape_non_ascii(&splice);
    }
    tmxi_pair *order = tmxi_allocate(splice.edits.count, sizeof *order);
    for (size_t i = 0; order && i < splice.edits.count; i++) {
        order[i] = (tmxi_pair){splice.edits.items[i].span.start, i};
    }
    bool ok = order && !splice.text.failed && tmxi_sort(order, splice.edits.count, UINT64_MAX) &&
              list_slices(&splice, order, out);
    out->added = splice.text;
    free(order);
    free(splice.edits.items);
    tmxi_arena_free(&splice.arena);
    return ok || tmxi_no_memory(error);
}

void tmxi_edited_free(tmxi_edited *edited) {
    free(edited->slices.items);
    tmxi_buffer_free(&edited->added);
}
