/* Reduces the number of shapes by merging those of one building and material. */
#pragma once

#include "geometry/polygon/shape.h"

enum { TMXI_MOST_CORNERS = 8 }; /* Of a polygon in Box2D. */

/* Joins convex shapes that share an edge wherever the result is convex and has at most
 * TMXI_MOST_CORNERS true corners. Collinear corners stay, since other shapes may meet them. With
 * `classes`, which may be NULL, boxes are left alone and one-way shapes join sideways only. */
bool tmxi_join_convex(tmxi_shapes *shapes, const tmxi_collision_class *classes);

/* Joins boxes whose union is a rectangle: sideways first, and one-way boxes in no other way. */
bool tmxi_join_boxes(tmxi_shapes *shapes, const tmxi_collision_class *classes);

/* Joins each line to one that starts where it ends. */
bool tmxi_join_lines(tmxi_shapes *shapes);
