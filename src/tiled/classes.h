/* The defaults of classes, which only the Tiled project holds. */
#pragma once

#include "tiled/map.h"

typedef enum { TMXI_FOR_TILE, TMXI_FOR_OBJECT, TMXI_FOR_LAYER } tmxi_class_use;

/* Zero is a project that is not yet read. */
typedef struct {
    bool is_read;
    TMXI_ARRAY(tmxi_properties) list;
    tmxi_dictionary places; /* By use and name: an index, plus 1. */
    tmxi_arena arena;
} tmxi_classes;

/* Sets *defaults, to NULL if there is no such class for that use. The first name that is not ""
 * makes it read the map's project. */
bool tmxi_class_defaults(tmxi_classes *classes, const tmxi_map *map, const char *name,
                         tmxi_class_use use, const tmxi_properties **defaults, tmxc_error *error);

void tmxi_classes_free(tmxi_classes *classes);
