/* Shapes that are more than a rectangle of cells, in pixels, as they look on screen. */
#ifndef TMXI_GEOMETRY_POLYGON_SHAPE_H
#define TMXI_GEOMETRY_POLYGON_SHAPE_H

#include "geometry/grid/lattice.h"
#include "geometry/polygon/ring.h"

typedef enum {
    TMXI_CONVEX, /* Filled, and clockwise. An upright rectangle is a box. */
    TMXI_CIRCLE, /* Its corners are the top left and bottom right of the square around it. */
    TMXI_LINE,   /* An open chain. */
    TMXI_LOOP /* A closed one: clockwise around what is solid, and the other way around a hole. */
} tmxi_shape_kind;

typedef struct {
    tmxi_shape_kind kind;
    uint32_t building, material;
    tmxi_rect cells; /* Those that it is, if `is_whole`; else the one that placed it, or none. */
    bool is_whole;
    bool is_hole;
    bool is_sliver;      /* Box2D cannot hold it by itself, and the user knows. */
    bool is_in_cell;     /* It lies within the cell that placed it. */
    size_t first, count; /* Its corners. A shape without any is as good as removed. */
} tmxi_shape;

/* Zero is none. */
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

/* Adds a shape like `model`, and gives the room for its corners, which have its material. That
 * lasts until the next shape is added. NULL when memory is out. */
tmxi_corner *tmxi_shapes_add(tmxi_shapes *shapes, tmxi_shape model, size_t count);

/* Each takes its corners from anywhere but `shapes`. */
bool tmxi_shapes_add_points(tmxi_shapes *shapes, tmxi_shape model, const tmxi_point *points,
                            size_t count);
bool tmxi_shapes_copy(tmxi_shapes *shapes, const tmxi_shapes *from, const tmxi_shape *shape);
bool tmxi_shapes_copy_all(tmxi_shapes *shapes, const tmxi_shapes *from);

/* Adds a rectangle of unit squares, as `plane` shows it. */
bool tmxi_shapes_add_squares(tmxi_shapes *shapes, tmxi_shape model, const tmxi_affine *plane,
                             tmxi_rect squares);

/* Takes the shapes without corners off the list. */
void tmxi_shapes_compact(tmxi_shapes *shapes);

/* Sorts by the top-left corners of the shapes' bounds, and removes those that are there twice. */
bool tmxi_shapes_sort(tmxi_shapes *shapes);

/* Equal for corners at one place, in shapes of one building and material; rarely for others. */
uint64_t tmxi_vertex_key(const tmxi_shape *shape, tmxi_point at);

static inline bool tmxi_shapes_alike(const tmxi_shape *one, const tmxi_shape *other) {
    return one->building == other->building && one->material == other->material;
}

static inline void tmxi_shapes_clear(tmxi_shapes *shapes) {
    shapes->list.count = shapes->corners.count = 0;
}

void tmxi_shapes_free(tmxi_shapes *shapes);

#endif
