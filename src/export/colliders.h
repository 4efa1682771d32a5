/* The export stage: from geometry in pixels to the colliders that callers see, in metres. */
#pragma once

#include "geometry/geometry.h"

/* Zero is none. It borrows the names and materials of its solids and geometry. */
typedef struct {
    tmxc_colliders public_data; /* First, so that a pointer to it is a pointer to the whole. */
    const tmxi_solids *solids;
    const uint32_t *material_numbers; /* As in the geometry. */
    tmxc_building *buildings;
    tmxc_box *boxes;
    tmxc_polygon *polygons;
    tmxc_circle *circles;
    tmxc_chain *chains;
    tmxc_point *points;
    uint32_t *segments;
    tmxi_arena objects; /* The records, and the arrays of them. */
} tmxi_colliders;

/* Fills zeroed colliders, which need tmxi_colliders_free in any case. False when memory is out. */
bool tmxi_colliders_make(const tmxi_geometry *geometry, tmxi_colliders *colliders);
void tmxi_colliders_free(tmxi_colliders *colliders);

/* From pixels on screen to the units and axes of the colliders. */
tmxc_point tmxi_in_metres(const tmxi_colliders *colliders, tmxi_point pixels);
tmxi_point tmxi_in_pixels(const tmxi_colliders *colliders, tmxc_point metres); /* And back. */

/* Makes a building's shapes relative to a place on screen, such as the corner of its sprite. */
void tmxi_colliders_move_origin(tmxi_colliders *colliders, size_t building, tmxi_point origin);

/* Only the members that describe the map, its units and its materials. */
tmxc_colliders tmxi_colliders_header(const tmxi_geometry *geometry);

static inline const tmxi_solids *tmxi_solids_behind(const tmxc_colliders *colliders) {
    return ((const tmxi_colliders *)colliders)->solids;
}
