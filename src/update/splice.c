#include "update/splice.h"

#include <stdlib.h>

#include "base/sort.h"
#include "base/text.h"

const char *tmxi_type_name(tmxi_value_type type) {
    static const char *const names[] = {
        [TMXI_STRING] = "string", [TMXI_BOOL] = "bool", [TMXI_INT] = "int", [TMXI_FLOAT] = "float"};
    return names[type];
}

static int by_name(const void *one, const void *other) {
    return strcmp(((const tmxi_property_change *)one)->name,
                  ((const tmxi_property_change *)other)->name);
}

void tmxi_sort_properties(tmxi_property_change *properties, size_t count) {
    if (count > 1) {
        qsort(properties, count, sizeof *properties, by_name);
    }
}

void tmxi_edit_at(tmxi_splice *splice, size_t start, size_t end) {
    if (!TMXI_PUSH(splice->edits,
                   (tmxi_edit){.span = {start, end}, .text_start = splice->text.size})) {
        splice->text.failed = true;
    }
}

static char *allocate_text(tmxi_splice *splice, size_t size) {
    char *text = tmxi_arena_allocate(&splice->arena, size + 1);
    splice->text.failed |= !text;
    return text;
}

const char *tmxi_splice_join(tmxi_splice *splice, const char *one, const char *other) {
    size_t size = strlen(one);
    char *text = allocate_text(splice, size + strlen(other));
    if (!text) {
        return "";
    }
    memcpy(text, one, size + 1);
    memcpy(text + size, other, strlen(other) + 1);
    return text;
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

const char *tmxi_line_break_at(tmxi_splice *splice, size_t offset) {
    const char *bytes = splice->bytes;
    while (offset && !is_line_end(bytes[offset - 1])) {
        offset--;
    }
    if (!offset) {
        return "";
    }
    size_t end_size = offset >= 2 && tmxi_starts_with(bytes + offset - 2, "\r\n") ? 2 : 1;
    size_t size = end_size + strspn(bytes + offset, " \t");
    char *text = allocate_text(splice, size);
    return text ? memcpy(text, bytes + offset - end_size, size) : "";
}

bool tmxi_starts_line(const tmxi_splice *splice, size_t offset) {
    while (offset && (splice->bytes[offset - 1] == ' ' || splice->bytes[offset - 1] == '\t')) {
        offset--;
    }
    return offset && is_line_end(splice->bytes[offset - 1]);
}

const char *tmxi_indent_step(const char *outer, const char *inner) {
    outer += strspn(outer, "\r\n");
    inner += strspn(inner, "\r\n");
    return tmxi_starts_with(inner, outer) ? inner + strlen(outer) : "";
}

static void insert_item(tmxi_list *list) {
    tmxi_edit_at(list->splice, list->at, list->at);
    tmxi_put(&list->splice->text, list->has_item ? list->between : list->first);
    list->has_item = true;
}

/* An item that becomes the first, or stops being it, loses or gains a comma. */
static void keep_item(tmxi_list *list, tmxi_span item) {
    if (list->has_commas && list->had_item != list->has_item) {
        tmxi_edit_at(list->splice, list->at, item.start);
        tmxi_put(&list->splice->text, list->has_item ? list->between : list->first);
    }
    list->at = item.end;
    list->had_item = list->has_item = true;
}

/* In XML a comment may stand before the item, and stays. */
static void remove_item(tmxi_list *list, tmxi_span item) {
    const tmxi_source *source = &list->splice->map->source;
    tmxi_edit_at(list->splice,
                 list->has_commas ? list->at : tmxi_source_back_over_space(source, item.start),
                 item.end);
    list->at = item.end;
    list->had_item = true;
}

static const tmxi_property_change *change_named(const tmxi_property_change *changes, size_t count,
                                                const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (tmxi_same(changes[i].name, name)) {
            return &changes[i];
        }
    }
    return NULL;
}

void tmxi_list_edit_properties(tmxi_list *list, const tmxi_properties *old,
                               const tmxi_property_change *changes, size_t count) {
    size_t next = 0;
    for (const tmxi_property *property = old->first;; property = property->next) {
        /* New ones go where Tiled would sort them. */
        for (; next < count && (!property || strcmp(changes[next].name, property->name) < 0);
             next++) {
            if (changes[next].value && !tmxi_property_find(old, changes[next].name)) {
                insert_item(list);
                list->put_property(list, &changes[next]);
            }
        }
        if (!property) {
            return;
        }
        const tmxi_property_change *change = change_named(changes, count, property->name);
        if (change && !change->value) {
            remove_item(list, property->span);
            continue;
        }
        keep_item(list, property->span);
        if (change) {
            tmxi_edit_at(list->splice, property->span.start, property->span.end);
            list->put_property(list, change);
        }
    }
}

void tmxi_list_edit_objects(tmxi_list *list) {
    const tmxi_layer_change *change = list->splice->change;
    size_t count = change->layer ? change->layer->objects.count : 0;
    size_t next = 0;
    for (size_t i = 0; i <= count; i++) {
        for (; next < change->added.count && change->added.items[next].before == i; next++) {
            insert_item(list);
            list->put_object(list, &change->added.items[next]);
        }
        if (i == count) {
            return;
        }
        const tmxi_object *object = &change->layer->objects.items[i];
        if (change->objects[i].removed) {
            remove_item(list, object->span);
        } else {
            keep_item(list, object->span);
            list->change_object(list, object, &change->objects[i]);
        }
    }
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

bool tmxi_change_apply(const tmxi_map *map, const tmxi_layer_change *change, tmxi_edited *out,
                       tmxc_error *error) {
    const tmxi_buffer *bytes = &map->source.bytes;
    if (map->source.recoded || tmxi_text_valid_size(bytes->data, bytes->size) < bytes->size) {
        return TMXI_FAIL(error, TMXI_WRITE_FAILED, map->source.name,
                         "the map is not UTF-8 and was left alone; save it again in Tiled, "
                         "which writes UTF-8");
    }
    if (change && !change->layer && map->layer_count == TMXI_MAX_LAYERS) {
        return TMXI_FAIL(error, TMXI_OVER_LIMIT, map->source.name,
                         "one more layer would be over the limit of %d; merge some, or use "
                         "export",
                         TMXI_MAX_LAYERS);
    }
    tmxi_splice splice = {.map = map, .change = change, .bytes = bytes->data, .error = error};
    tmxi_buffer_text(&splice.text);
    if (change && tmxi_source_is_json(&map->source)) {
        tmxi_splice_json(&splice);
    } else if (change) {
        tmxi_splice_xml(&splice);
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
