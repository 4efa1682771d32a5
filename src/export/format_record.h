/* The record of an object, as JSON or as a Lua table. */
#pragma once

#include "base/buffer.h"
#include "tmxcollider.h"

/* The record of a building or shape of the colliders, or NULL: TMXI_OBJECT_OF(file, box, boxes,
 * box). */
#define TMXI_OBJECT_OF(file, kind, list, item)                                                     \
    ((file)->kind##_objects ? (file)->kind##_objects[(const tmxc_##kind *)(item) - (file)->list]   \
                            : NULL)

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
