/* An area cut into faces, as half-edges. Its vertices are the corners of the area's rings, and no
 * others. They are whole numbers, so that every test of a turn is exact. */
#pragma once

#include "geometry/polygon/shape.h"

#define TMXI_NO_EDGE UINT32_MAX

/* In steps of 1 / TMXI_STEPS_PER_PIXEL from the area's first corner. */
typedef struct {
    int64_t x, y;
} tmxi_vertex;

/* One side of a face, which runs clockwise. `from` is TMXI_NO_EDGE once it is removed. */
typedef struct {
    uint32_t from, next, previous;
} tmxi_half_edge;

/* Zero is empty. It keeps its memory from one area to the next. */
typedef struct {
    TMXI_ARRAY(tmxi_vertex) vertices;
    TMXI_ARRAY(tmxi_point) points; /* The same, in pixels. */
    /* Edge i of the outline starts at vertex i. The halves of a diagonal are edges i and i ^ 1. */
    TMXI_ARRAY(tmxi_half_edge) edges;
    uint32_t first_diagonal;
} tmxi_mesh;

/* Triangulates the area within `count` rings, which are clockwise around solids, and turn around
 * the same solid wherever they touch. *is_sound is false if they cross or are too large. */
bool tmxi_mesh_triangulate(tmxi_mesh *mesh, const tmxi_shapes *shapes, const tmxi_shape *rings,
                           size_t count, bool *is_sound);

/* Flips diagonals until the triangles are as plump as can be: a constrained Delaunay mesh. */
bool tmxi_mesh_improve(tmxi_mesh *mesh);

/* Removes diagonals while the faces stay convex, with at most TMXI_MOST_CORNERS. It makes no corner
 * that is less than `slack` pixels off the line between its neighbours. */
bool tmxi_mesh_dissolve(tmxi_mesh *mesh, double slack);

static inline tmxi_vertex tmxi_mesh_start(const tmxi_mesh *mesh, uint32_t edge) {
    return mesh->vertices.items[mesh->edges.items[edge].from];
}

static inline void tmxi_mesh_link(tmxi_mesh *mesh, uint32_t edge, uint32_t next) {
    mesh->edges.items[edge].next = next;
    mesh->edges.items[next].previous = edge;
}

static inline tmxi_point tmxi_vertex_way(tmxi_vertex from, tmxi_vertex to) {
    return (tmxi_point){(double)(to.x - from.x), (double)(to.y - from.y)};
}

/* Vertices lie within this many steps of 0,0. */
#define TMXI_MESH_REACH 0x1p55

/* Twice the area of a triangle, positive if it runs clockwise. Its sign is exact: where floating
 * point could be wrong, the true value is so small that arithmetic modulo 2^64 gives it. */
static inline double tmxi_turn(tmxi_vertex one, tmxi_vertex two, tmxi_vertex three) {
    double rough = tmxi_cross(tmxi_vertex_way(one, two), tmxi_vertex_way(one, three));
    uint64_t wrapped = (uint64_t)(two.x - one.x) * (uint64_t)(three.y - one.y) -
                       (uint64_t)(two.y - one.y) * (uint64_t)(three.x - one.x);
    return fabs(rough) > 0x1p62 ? rough : (double)(int64_t)wrapped;
}
