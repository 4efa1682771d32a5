/* Recording edits, copying indentation, and editing lists: what both splice writers use. */
#include "update/splice.h"

#include <stdlib.h>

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

const char *tmxi_splice_join(tmxi_splice *splice, const char *one, const char *other) {
    size_t size = strlen(one);
    char *text = tmxi_arena_allocate(&splice->arena, size + strlen(other) + 1);
    if (!text) {
        splice->text.failed = true;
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
    const char *text = tmxi_arena_bytes(&splice->arena, bytes + offset - end_size, size);
    splice->text.failed |= !text;
    return text ? text : "";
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

tmxi_property_changes tmxi_all_properties(tmxi_splice *splice, const tmxi_new_object *object) {
    tmxi_property_changes changes = object->properties;
    if (!object->source) {
        return changes;
    }
    const tmxi_properties *old = &object->source->properties;
    tmxi_property_change *all =
        tmxi_arena_allocate(&splice->arena, (changes.count + old->count) * sizeof *all);
    if (!all) {
        splice->text.failed = true;
        return (tmxi_property_changes){0};
    }
    size_t count = 0;
    for (size_t i = 0; i < changes.count; i++) {
        if (changes.items[i].value) {
            all[count++] = changes.items[i];
        }
    }
    for (const tmxi_property *kept = old->first; kept; kept = kept->next) {
        if (!change_named(changes.items, changes.count, kept->name) &&
            tmxi_property_find(old, kept->name) == kept) {
            all[count++] = (tmxi_property_change){
                .name = kept->name, .type = kept->type, .value = kept->value, .text = kept->span};
        }
    }
    tmxi_sort_properties(all, count);
    return (tmxi_property_changes){.items = all, .count = count};
}

void tmxi_copy_property(tmxi_splice *splice, const tmxi_property_change *property) {
    tmxi_put_bytes(&splice->text, splice->bytes + property->text.start,
                   property->text.end - property->text.start);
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
        if (change->objects[i].removed || change->objects[i].is_remade) {
            remove_item(list, object->span);
        } else {
            keep_item(list, object->span);
            list->change_object(list, object, &change->objects[i]);
        }
    }
}
