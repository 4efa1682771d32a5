/* The surface of all that blocks in a level, whatever its material, building or layer: tells
 * whether a point lies within a straight, open stretch of it. */
#pragma once

#include "base/table.h"
#include "geometry/bounds_tree.h"
#include "geometry/solids.h"

/* A surface that is steeper than a cell's diagonal is a wall. Where cells are parallelograms, a
 * floor faces the row before. */
typedef enum { TMXI_FLOOR, TMXI_WALL, TMXI_CEILING, TMXI_FACINGS } tmxi_facing;

/* The directions in which one shape is solid from a point: clockwise from `start` to `end`. */
typedef struct {
    double start, end; /* A full turn is 4. */
    tmxi_point last;   /* The direction at `end`. */
} tmxi_wedge;

/* Zero is none. The solids must outlive it. */
typedef struct {
    const tmxi_lattice *lattice;
    /* The cell layer with the most whole cells is the ground, and its cells are kept as bits. */
    const tmxi_cell_layer *ground;
    tmxi_affine plane, inverse; /* From its squares to the screen, and back. */
    tmxi_point reach;           /* TMXI_TOUCHING, in squares. */
    tmxi_table words;           /* As in a tmxi_grid. Diamonds are straightened. */
    /* All else, on screen: convex shapes, circles and single segments. */
    tmxi_shapes shapes;
    tmxi_bounds_tree tree;
    TMXI_ARRAY(tmxi_wedge) wedges; /* Scratch space. */
    bool failed;                   /* Memory ran out. */
} tmxi_surface;

/* Fills a zeroed surface from solids that have a layer. False when out of memory. */
bool tmxi_surface_make(const tmxi_solids *solids, tmxi_surface *surface);
void tmxi_surface_free(tmxi_surface *surface);

/* The way that the straight stretch around a point faces, or TMXI_FACINGS if there is none. */
tmxi_facing tmxi_surface_at(tmxi_surface *surface, tmxi_point point);

/* Whether anything but the ground's whole cells may touch a point. */
bool tmxi_surface_has_shape_at(const tmxi_surface *surface, tmxi_point point);

/* Whether a path changes its direction at `corner`. */
bool tmxi_turns_at(tmxi_point before, tmxi_point corner, tmxi_point after);
