/* Polygons, circles and chains in screen pixels: every shape but a rectangle of whole cells. */
#pragma once

#include "geometry/grid/lattice.h"
#include "geometry/polygon/ring.h"

typedef enum {
    TMXI_CONVEX, /* Filled, and clockwise. An upright rectangle is a box. */
    TMXI_CIRCLE, /* Its corners are the top left and bottom right of the square around it. */
    TMXI_LINE,   /* An open chain. */
    TMXI_LOOP    /* A closed chain: clockwise around solids, anticlockwise around holes. */
} tmxi_shape_kind;

typedef struct {
    tmxi_shape_kind kind;
    uint32_t building, material;
    tmxi_rect cells; /* If `is_whole`, those that it covers; else its tile's cell, or none. */
    bool is_whole;
    bool is_hole;
    bool is_sliver;      /* Too small for Box2D by itself, and already warned about. */
    bool is_in_cell;     /* It lies within its tile's cell. */
    bool pokes_out;      /* It does so only to within TMXI_FLAT. */
    bool is_side;        /* A line that is joined only to those that go straight on. */
    size_t first, count; /* Its range of corners. A count of 0 marks it as removed. */
} tmxi_shape;

/* A list of shapes and the corners of them all. A zeroed one is empty. */
typedef struct {
    TMXI_ARRAY(tmxi_shape) list;
    TMXI_ARRAY(tmxi_corner) corners;
} tmxi_shapes;

static inline tmxi_corner *tmxi_corners_of(const tmxi_shapes *shapes, const tmxi_shape *shape) {
    return shapes->corners.items + shape->first;
}

static inline bool tmxi_shape_is_box(const tmxi_shapes *shapes, const tmxi_shape *shape) {
    return shape->kind == TMXI_CONVEX &&
           tmxi_ring_is_upright_box(tmxi_corners_of(shapes, shape), shape->count);
}

/* Writes the corners of cell 0,0, clockwise, and returns their number. */
size_t tmxi_cell_ring(const tmxi_lattice *lattice, tmxi_corner corners[TMXI_MOST_CELL_CORNERS]);

/* How far a shape lies within a clockwise convex ring; negative if it reaches out. */
double tmxi_shape_depth(const tmxi_shapes *shapes, const tmxi_shape *shape, const tmxi_corner *ring,
                        size_t count);

static inline bool tmxi_shape_lies_in(const tmxi_shapes *shapes, const tmxi_shape *shape,
                                      const tmxi_corner *ring, size_t count) {
    return tmxi_shape_depth(shapes, shape, ring, count) >= -TMXI_FLAT;
}

/* The rows and columns that a shape reaches into. */
tmxi_rect tmxi_shape_cell_bounds(const tmxi_lattice *lattice, const tmxi_shapes *shapes,
                                 const tmxi_shape *shape);

/* Adds a copy of `model` with `count` new corners of its material, and returns them for the caller
 * to fill in. They are valid until the next shape is added. NULL when out of memory. */
tmxi_corner *tmxi_shapes_add(tmxi_shapes *shapes, tmxi_shape model, size_t count);

/* The source corners must not be in `shapes` itself, whose memory may move. */
bool tmxi_shapes_add_points(tmxi_shapes *shapes, tmxi_shape model, const tmxi_point *points,
                            size_t count);
bool tmxi_shapes_copy(tmxi_shapes *shapes, const tmxi_shapes *from, const tmxi_shape *shape);
bool tmxi_shapes_copy_all(tmxi_shapes *shapes, const tmxi_shapes *from);
bool tmxi_shapes_copy_moved(tmxi_shapes *shapes, const tmxi_shapes *from, const tmxi_shape *shape,
                            tmxi_point shift);

/* Like tmxi_shapes_copy_all, but it may take the memory of `from`, which is left to be freed. */
bool tmxi_shapes_move_all(tmxi_shapes *shapes, tmxi_shapes *from);

/* Adds a rectangle of unit squares, transformed by `plane`. */
bool tmxi_shapes_add_squares(tmxi_shapes *shapes, tmxi_shape model, const tmxi_affine *plane,
                             tmxi_rect squares);

/* Deletes the shapes that are marked as removed. */
void tmxi_shapes_compact(tmxi_shapes *shapes);

/* Sorts by the top-left corners of the shapes' bounds, and removes duplicates. */
bool tmxi_shapes_sort(tmxi_shapes *shapes);

/* The sort key of a tmxi_shape, for the order of buildings. */
uint64_t tmxi_building_key(const void *shape);

/* The index after the shapes, from `first` on, that are of one building. */
size_t tmxi_end_of_building(const tmxi_shapes *shapes, size_t first);

bool tmxi_same_corners(const tmxi_shapes *shapes, const tmxi_shape *shape,
                       const tmxi_shapes *others, const tmxi_shape *other);

/* A hash of a corner's position and of its shape's building and material. */
uint64_t tmxi_vertex_key(const tmxi_shape *shape, tmxi_point at);

static inline bool tmxi_shapes_alike(const tmxi_shape *one, const tmxi_shape *other) {
    return one->building == other->building && one->material == other->material;
}

static inline void tmxi_shapes_clear(tmxi_shapes *shapes) {
    shapes->list.count = shapes->corners.count = 0;
}

void tmxi_shapes_free(tmxi_shapes *shapes);
