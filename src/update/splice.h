/* What the TMX and TMJ writers share: recording text edits, and editing lists of items in place. */
#pragma once

#include "update/change.h"

typedef struct {
    tmxi_span span;
    size_t text_start; /* In the splice's `text`. It runs to the next edit's start. */
} tmxi_edit;

typedef struct {
    const tmxi_map *map;
    const tmxi_layer_change *change;
    const char *bytes;
    tmxc_error *error;
    TMXI_ARRAY(tmxi_edit) edits;
    tmxi_buffer text; /* The new text of all edits. Any lack of memory sets its `failed`. */
    tmxi_arena arena;
} tmxi_splice;

/* Each records the edits of splice->change; those of the id counters only if `sets_counters`. */
void tmxi_splice_xml(tmxi_splice *splice, bool sets_counters);
void tmxi_splice_json(tmxi_splice *splice, bool sets_counters);

/* Finds an attribute's value in the start tag at `at`, which libxml2 has accepted. If there is no
 * such attribute, gives false and the empty span after the last one. */
bool tmxi_find_attribute(const char *bytes, size_t at, const char *name, tmxi_span *value);

/* Begins an edit: what is now written to splice->text replaces the bytes from `start` to `end`.
 * Edits come in any order and do not overlap. */
void tmxi_edit_at(tmxi_splice *splice, size_t start, size_t end);

/* Concatenates two strings in the splice's arena. */
const char *tmxi_splice_join(tmxi_splice *splice, const char *one, const char *other);

/* The line end and indentation of the line that `offset` is on; "" on the first line. */
const char *tmxi_line_break_at(tmxi_splice *splice, size_t offset);

/* Whether only indentation stands between a line end and `offset`. */
bool tmxi_starts_line(const tmxi_splice *splice, size_t offset);

/* The indentation that line break `inner` has beyond `outer`. */
const char *tmxi_indent_step(const char *outer, const char *inner);

/* A list of properties or objects, edited in one pass from start to end. */
typedef struct tmxi_list {
    tmxi_splice *splice;
    size_t at;                   /* After the last old item so far. */
    const char *first, *between; /* What goes before a new item. */
    bool has_commas;
    bool had_item, has_item; /* Whether an item precedes `at` in the old text, and the new. */
    /* Each writes one item. */
    void (*put_property)(const struct tmxi_list *list, const tmxi_property_change *property);
    void (*put_object)(const struct tmxi_list *list, const tmxi_new_object *object);
    /* Makes the edits inside an object that stays. */
    void (*change_object)(const struct tmxi_list *list, const tmxi_object *object,
                          const tmxi_object_change *change);
    const void *layout; /* The format's own description of its white space. */
    int depth;          /* TMJ: how deep in the layer the list is nested. */
    bool keyed;         /* TMJ: properties as an object, as before Tiled 1.2. */
} tmxi_list;

void tmxi_list_edit_properties(tmxi_list *list, const tmxi_properties *old,
                               const tmxi_property_change *changes, size_t count);
void tmxi_list_edit_objects(tmxi_list *list);

/* All that a new object has, with those that it keeps of its source. */
tmxi_property_changes tmxi_all_properties(tmxi_splice *splice, const tmxi_new_object *object);

/* Writes a property as it stands in the map. */
void tmxi_copy_property(tmxi_splice *splice, const tmxi_property_change *property);
