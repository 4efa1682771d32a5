/* What in the generated layer is ours, and what is a designer's. A designer may give an object any
 * property, even `friction` or `material`; so the layer keeps a record of the materials that we
 * wrote. */
#pragma once

#include "update/targets.h"

#define TMXI_MATERIALS_RECORD "tmxcolliderMaterials"

/* The names of our materials' properties, each in the scope of its material's name: those on
 * record, and those in use now. */
typedef tmxi_dictionary tmxi_ownership;

/* Fills zeroed `ours` with only those on record. False when memory is out. */
bool tmxi_read_ownership(const tmxi_layer *layer, tmxi_ownership *ours);

/* Fills zeroed `ours`, and sets *record to what the layer's should be: NULL if it needs none. False
 * when memory is out. */
bool tmxi_find_ownership(const tmxi_layer *layer, const tmxi_geometry *geometry, tmxi_arena *arena,
                         tmxi_ownership *ours, const char **record);

/* A generated object's material and segments, as a tmxi_object_style has them. */
tmxi_object_style tmxi_style_of(const tmxi_ownership *ours, const tmxi_object *object);

bool tmxi_is_our_property(const tmxi_ownership *ours, const tmxi_object_style *style,
                          const char *name);

/* A generated object's name, or "" if that is our label. */
const char *tmxi_designers_name(const tmxi_object *object);

/* What a designer has given a generated object, in words, or NULL. */
const char *tmxi_designer_edit(const tmxi_ownership *ours, const tmxi_object *object);

/* Warns of the keys of a material that a designer has put on our objects, where they do nothing.
 * False when memory is out. */
bool tmxi_warn_of_stray_keys(const tmxi_map *map, const tmxi_layer *layer);
