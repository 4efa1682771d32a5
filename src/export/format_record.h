/* The record of an object, as JSON or as a Lua table. */
#pragma once

#include "base/buffer.h"
#include "tmxcollider.h"

/* For an array of records, which may be NULL: one of them, and the part from one on. */
static inline const tmxc_object *tmxi_object_at(const tmxc_object *const *objects, size_t index) {
    return objects ? objects[index] : NULL;
}

static inline const tmxc_object *const *tmxi_objects_from(const tmxc_object *const *objects,
                                                          ptrdiff_t first) {
    return objects ? objects + first : NULL;
}

typedef struct {
    void (*put_key)(tmxi_buffer *out, const char *name); /* With what comes before the value. */
    void (*put_string)(tmxi_buffer *out, const char *text);
} tmxi_table_syntax;

extern const tmxi_table_syntax tmxi_json_syntax;

void tmxi_put_record(tmxi_buffer *out, const tmxi_table_syntax *syntax, const tmxc_object *object);

/* A comma and the member "object", unless that is NULL. */
void tmxi_put_object_member(tmxi_buffer *out, const tmxi_table_syntax *syntax,
                            const tmxc_object *object);

/* Only its properties. Each class-typed one is a table of its members. */
void tmxi_put_record_properties(tmxi_buffer *out, const tmxi_table_syntax *syntax,
                                const tmxc_object *object);

/* The number of its properties and their members. */
size_t tmxi_count_fields(const tmxc_object *object);
