/* Classes and enums, which only the Tiled project and its object types file define. */
#pragma once

#include "tiled/map.h"

typedef enum {
    TMXI_FOR_TILE,
    TMXI_FOR_OBJECT,
    TMXI_FOR_LAYER,
    TMXI_FOR_TILESET,
    TMXI_FOR_PROPERTY
} tmxi_class_use;

/* Zero but for its first two members, it is not yet read. The first name that is looked up, unless
 * it is "", makes it read the project. */
typedef struct {
    const tmxi_map *map;
    const char *project; /* The one that the settings name, or NULL. */
    bool is_read, has_project;
    TMXI_ARRAY(tmxi_properties) list;
    tmxi_dictionary places; /* By use and name: an index, plus 1. */
    tmxi_dictionary flags;  /* By the hash of an enum's name, and a flag: its bit. */
    tmxi_arena arena;
} tmxi_classes;

/* Sets *defaults, to NULL if there is no such class for that use. A member of a custom type may be
 * blank. */
bool tmxi_class_defaults(tmxi_classes *classes, const char *name, tmxi_class_use use,
                         const tmxi_properties **defaults, tmxc_error *error);

/* If `name` is an enum of flags, and *value is some of them between commas, it becomes their bits
 * as a number. */
bool tmxi_flags_to_bits(tmxi_classes *classes, const char *name, const char **value,
                        tmxc_error *error);

void tmxi_classes_free(tmxi_classes *classes);
