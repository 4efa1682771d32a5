/* What a set of options comes to: its shapes, and the seams that a body could catch on. */
#ifndef TMXI_GEOMETRY_STATS_H
#define TMXI_GEOMETRY_STATS_H

#include "geometry/layer_shapes.h"

/* A seam is a place on a straight, open surface of blocking whole cells where one box ends and the
 * next begins. Where cells are parallelograms, a floor is a side that faces the row before. */
typedef struct {
    uint64_t boxes, polygons, circles, chains, chain_points;
    uint64_t floor_seams, wall_seams, ceiling_seams;
    TMXI_ARRAY(tmxi_point) seams; /* On screen. Only tmxi_find_seams lists them. */
} tmxi_stats;

/* Hexagons have no straight surface that is longer than a cell. */
static inline bool tmxi_counts_seams(const tmxi_lattice *lattice) {
    return lattice->kind != TMXI_HEXAGON;
}

/* Adds the cell layer's share to `stats`. */
bool tmxi_stats_add_layer(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                          tmxi_stats *stats);

/* Adds only the seams, of shapes that the set of options has made of the cell layer, and lists
 * them. */
bool tmxi_find_seams(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                     const tmxi_layer_shapes *result, tmxi_stats *stats);

#endif
