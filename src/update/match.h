/* Pairing the objects that a layer should have with the generated objects that it has. */
#pragma once

#include "update/ownership.h"

/* Sets `object` of each target, and `matched` of each object. `referred` holds the ids that
 * properties refer to. False when memory is out. */
bool tmxi_match(const tmxi_layer *layer, const tmxi_ownership *ours, const tmxi_table *referred,
                tmxi_target_objects *targets, bool *matched);

/* Sets `changes` to what it takes to give an object the target's properties; `object` is NULL for a
 * new one. False when memory is out. */
bool tmxi_match_properties(const tmxi_ownership *ours, const tmxi_object *object,
                           const tmxi_target_object *target, tmxi_arena *arena,
                           tmxi_property_changes *changes);
