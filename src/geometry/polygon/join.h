/* Reduces the number of shapes by merging those of one building and material. */
#pragma once

#include "geometry/polygon/shape.h"

enum { TMXI_MOST_CORNERS = 8 }; /* Of a polygon in Box2D. */

/* What keeps convex shapes apart. Each part may be zero. */
typedef struct {
    /* With these, boxes are left alone and one-way shapes join only along their holding sides. */
    const tmxi_collision_class *classes;
    /* Box2D drops a corner that is this close to straight, which would open a crack. So none is
     * made beside another shape, or beside another of the solid `cells`. */
    double slack;
    const tmxi_runs *cells;
    const tmxi_lattice *lattice; /* Of those. */
} tmxi_join_rules;

/* Joins convex shapes that share an edge wherever the result is convex and has at most
 * TMXI_MOST_CORNERS true corners. Collinear corners stay, since other shapes may meet them. */
bool tmxi_join_convex(tmxi_shapes *shapes, tmxi_join_rules rules);

/* Joins boxes whose union is a rectangle: sideways first, and one-way boxes only along their
 * holding sides. */
bool tmxi_join_boxes(tmxi_shapes *shapes, const tmxi_collision_class *classes);

/* Joins each line to one that starts where it ends. */
bool tmxi_join_lines(tmxi_shapes *shapes);
