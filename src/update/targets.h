/* The objects that the generated layer should have. */
#pragma once

#include "extract/extract.h"
#include "geometry/geometry.h"
#include "update/change.h"

#define TMXI_HOLE_PROPERTY "hole"
#define TMXI_SEGMENTS_PROPERTY "materials"
#define TMXI_LABEL_PROPERTY "tmxcolliderLabel" /* A name that equals it is ours. */
#define TMXI_UNMATCHED SIZE_MAX

/* All of a generated object but its place and its building. */
typedef struct {
    const char *material; /* "" for the default, and for a chain of several. */
    const char *segments; /* Of a chain, the material of each, as JSON; else "". */
    const char *label;    /* Of a target: its name, unless a designer gives it one; or "". */
    bool is_hole;         /* Of a target. */
    tmxi_property_changes properties;
} tmxi_object_style;

typedef struct {
    tmxi_object_geometry geometry;
    const char *building;
    const tmxi_object_style *style;
    uint64_t collider; /* Its tmxi_collider_key. */
    size_t object;     /* An index into the layer's objects, or TMXI_UNMATCHED. */
    bool is_heir;      /* That object has another shape, and is to take this one. */
} tmxi_target_object;

typedef TMXI_ARRAY(tmxi_target_object) tmxi_target_objects;

/* Fills `list`, sorted by position. `offset` is the generated layer's, which is taken off so that
 * the objects lie on their cells. False when memory is out. */
bool tmxi_list_targets(const tmxi_geometry *geometry, const tmxi_map *map, tmxi_point offset,
                       const tmxi_options *options, tmxi_arena *arena, tmxi_target_objects *list);
