/* Objects that join: those that touch become one building, also with the cells that they touch.
 * Cells with different offsets never join, so a group goes to the first cell layer that it meets.
 */
#pragma once

#include "geometry/cell_layer.h"

/* Set the first three members, and zero the rest. */
typedef struct {
    tmxi_cell_layers *layers;
    const tmxi_lattice *lattice;
    bool by_corners;
    uint64_t work;            /* Once it is over TMXI_MAX_WORK, the search has been cut short. */
    tmxi_cell_layer *objects; /* NULL if none joins. */
    uint32_t *groups;         /* Their buildings, as in geometry/grid/sets.h. */
    TMXI_ARRAY(struct tmxi_contact) contacts; /* With cells, by layer. */
} tmxi_joining;

/* The first finds what touches, and comes before the layers are labelled. The second comes after,
 * and moves shapes and unites buildings. Both are false when memory is out. */
bool tmxi_joining_find(tmxi_joining *joining);
bool tmxi_joining_apply(tmxi_joining *joining);

void tmxi_joining_free(tmxi_joining *joining);
