/* From a shape as Tiled holds it to convex shapes, circles and lines that Box2D holds. */
#pragma once

#include "extract/materials.h"
#include "geometry/polygon/clip.h"

#define TMXI_FARTHEST 1e12 /* Pixels from 0,0. */

/* In place of a material, for an area that is clear. */
#define TMXI_WALKABLE 0x7FFFFFFFU

typedef struct {
    const tmxi_object *object;
    tmxi_affine to_screen; /* From the coordinates that it is in, with its rotation. */
    bool snaps;            /* It is placed in cell 0,0, and its corners snap to the grid. */
    uint32_t building, material;
    tmxi_owner owner;
} tmxi_drawn_shape;

/* What lasts from one shape of a map to the next. Zero is new. */
typedef struct {
    tmxi_clipper clipper;
    uint64_t point_count; /* So far, for a limit. */
    tmxi_dictionary warned;
    tmxi_dictionary hollow; /* The names of tiles with a closed polyline that is not filled. */
} tmxi_tessellator;

/* Adds the shapes to `out`, and warns of what is left out. `solids` has the layout and material. */
bool tmxi_tessellate(tmxi_tessellator *tessellator, const tmxi_map *map,
                     const tmxi_options *options, const tmxi_solids *solids,
                     const tmxi_drawn_shape *drawn, tmxi_shapes *out, tmxc_error *error);

void tmxi_tessellator_free(tmxi_tessellator *tessellator);
