/* Cuts an area into convex pieces that leave no seam: each side of its outline is one side of one
 * piece. It needs no GEOS. */
#pragma once

#include "geometry/partition/mesh.h"

/* Set the first two, and zero the rest, which is memory that serves one area after another. */
typedef struct {
    double metre; /* In pixels. */
    double grain; /* The least width of a cell, in pixels. */
    tmxi_mesh mesh;
    tmxi_shapes rest, trial;
} tmxi_partitioner;

typedef struct {
    bool is_sound; /* False if the rings cross, and then nothing was added. */
    size_t unfit;  /* The pieces that Box2D would not take as they are. */
} tmxi_partition_result;

/* Adds the pieces of the area within `count` rings, as tmxi_mesh_triangulate takes them. */
bool tmxi_partition(tmxi_partitioner *state, const tmxi_shapes *shapes, const tmxi_shape *rings,
                    size_t count, tmxi_shapes *pieces, tmxi_partition_result *result);

void tmxi_partitioner_free(tmxi_partitioner *state);
