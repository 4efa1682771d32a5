/* What a designer has given generated objects, and the colliders that those objects stand for. */
#pragma once

#include "update/ownership.h"

/* Zero is none. */
typedef struct {
    const tmxi_layer *layer;
    /* Copies of the generated objects that have a name, a class or properties of a designer's, with
     * only those properties. */
    tmxi_objects objects;
    tmxi_table places; /* By an index into the layer's objects: that of its copy, plus 1. */
    tmxi_ownership ours;
    tmxi_arena arena;
} tmxi_edits;

/* Each is false when memory is out. */
bool tmxi_edits_find(const tmxi_layer *layer, tmxi_edits *edits);

/* Gives each collider that an edited object matches that object's record, and warns of the others.
 * The map lies at `place` in the solids, whose records from `first` on are those of the copies. */
bool tmxi_edits_attach(const tmxi_edits *edits, const tmxi_map *map, const tmxi_options *options,
                       tmxi_point place, size_t first, tmxi_geometry *geometry);

void tmxi_edits_free(tmxi_edits *edits);
