/* The result that callers see. Cells become metres here, and y is turned over here, once. */
#ifndef TMXI_OUTPUT_COLLIDERS_H
#define TMXI_OUTPUT_COLLIDERS_H

#include "base/arena.h"
#include "geometry/sheet.h"
#include "tmxcollider.h"

typedef struct {
    tmxc_colliders shown; /* First, so that a pointer to it is a pointer to the whole. */
    /* Once assembled, only their runs are left, numbered as shown.buildings are. */
    tmxi_sheets sheets;
    tmxc_building *buildings;
    tmxc_box *boxes;
    tmxi_arena arena;
} tmxi_colliders;

/* Fills the lists and the summary of `shown` from the merged sheets, given its sizes, units and
 * source. False when memory is out. */
bool tmxi_colliders_assemble(tmxi_colliders *colliders);

void tmxi_colliders_free(tmxi_colliders *colliders);

/* A box in pixels, y down, as the map looks on screen. */
typedef struct {
    double x, y, width, height;
} tmxi_area;

tmxi_area tmxi_box_area(const tmxc_colliders *colliders, const tmxc_building *building,
                        tmxc_rect cells);

#endif
