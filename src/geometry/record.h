/* A record: what a map says of one object, for a game to read. */
#pragma once

#include "base/array.h"
#include "tmxcollider.h"

/* A property or a member, for the formats that nest members inside their class-typed property. */
typedef struct {
    const char *name;           /* Without those of the properties around it. */
    size_t depth;               /* The number of those. */
    const tmxc_property *value; /* NULL for a class: its members follow. */
} tmxi_field;

typedef struct tmxi_record {
    /* First, so that a pointer to it is a pointer to the whole. In solids, it is in screen pixels.
     */
    tmxc_object data;
    bool is_point; /* Its object has no area, and so no shape. */
    const tmxi_field *fields;
    size_t field_count;
} tmxi_record;

typedef TMXI_ARRAY(tmxi_record *) tmxi_records;

/* False when memory is out. */
static inline bool tmxi_records_add(tmxi_records *records, tmxi_record *record) {
    return TMXI_PUSH(*records, record); /* NOLINT(bugprone-sizeof-expression): it holds pointers */
}
