/* The objects that the generated layer should have. */
#ifndef TMXI_OUTPUT_WANTED_H
#define TMXI_OUTPUT_WANTED_H

#include "output/colliders.h"

#define TMXI_BUILDING_PROPERTY "building"
#define TMXI_HOLE_PROPERTY "hole"
#define TMXI_SEGMENTS_PROPERTY "materials"
#define TMXI_UNMATCHED SIZE_MAX

/* All of a generated object but its place and its building. */
typedef struct {
    const char *material; /* "" for the default, and for a chain of several. */
    const char *segments; /* Of a chain, the material of each, as JSON; else "". */
    tmxi_property_changes properties;
} tmxi_look;

typedef struct {
    tmxi_figure figure;
    const char *building;
    const tmxi_look *look;
    size_t object; /* An index into the layer's objects, or TMXI_UNMATCHED. */
} tmxi_wanted;

typedef TMXI_ARRAY(tmxi_wanted) tmxi_wanted_list;

/* Fills `list`, sorted by position. `offset` is the generated layer's, which is taken off so that
 * the objects lie on their cells. False when memory is out. */
bool tmxi_list_wanted(const tmxi_colliders *colliders, const tmxi_map *map, tmxi_point offset,
                      tmxi_arena *arena, tmxi_wanted_list *list);

#endif
