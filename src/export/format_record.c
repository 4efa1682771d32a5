#include "export/format_record.h"

#include "base/quote.h"
#include "export/format_parts.h"
#include "geometry/record.h"

static void put_json_key(tmxi_buffer *out, const char *name) {
    tmxi_put_json_string(out, name);
    tmxi_put(out, ": ");
}

const tmxi_table_syntax tmxi_json_syntax = {put_json_key, tmxi_put_json_string};

static tmxi_buffer *after_key(tmxi_buffer *out, const tmxi_table_syntax *syntax, const char *before,
                              const char *name) {
    tmxi_put(out, before);
    syntax->put_key(out, name);
    return out;
}

void tmxi_put_record_properties(tmxi_buffer *out, const tmxi_table_syntax *syntax,
                                const tmxc_object *object) {
    const tmxi_record *record = (const tmxi_record *)object;
    size_t depth = 0;
    const char *gap = "";
    tmxi_put(out, "{");
    for (size_t i = 0; i < record->field_count; i++) {
        const tmxi_field *field = &record->fields[i];
        for (; depth > field->depth; depth--) {
            tmxi_put(out, "}");
            gap = ", ";
        }
        after_key(out, syntax, gap, field->name);
        gap = field->value ? ", " : "";
        if (!field->value) {
            tmxi_put(out, "{");
            depth++;
        } else if (field->value->type == TMXC_VALUE_STRING) {
            syntax->put_string(out, field->value->value);
        } else {
            tmxi_put(out, field->value->value);
        }
    }
    for (size_t i = 0; i <= depth; i++) {
        tmxi_put(out, "}");
    }
}

void tmxi_put_record(tmxi_buffer *out, const tmxi_table_syntax *syntax, const tmxc_object *object) {
    tmxi_put_integer(after_key(out, syntax, "{", "id"), object->id);
    syntax->put_string(after_key(out, syntax, ", ", "name"), object->name);
    syntax->put_string(after_key(out, syntax, ", ", "class"), object->class_name);
    syntax->put_string(after_key(out, syntax, ", ", "layer"), object->layer);
    if (object->map) {
        syntax->put_string(after_key(out, syntax, ", ", "map"), object->map);
    }
    tmxi_put_number(after_key(out, syntax, ", ", "x"), object->x);
    tmxi_put_number(after_key(out, syntax, ", ", "y"), object->y);
    tmxi_put_record_properties(after_key(out, syntax, ", ", "properties"), syntax, object);
    tmxi_put(out, "}");
}

void tmxi_put_object_member(tmxi_buffer *out, const tmxi_table_syntax *syntax,
                            const tmxc_object *object) {
    if (object) {
        tmxi_put_record(after_key(out, syntax, ", ", "object"), syntax, object);
    }
}

size_t tmxi_count_fields(const tmxc_object *object) {
    return ((const tmxi_record *)object)->field_count;
}
