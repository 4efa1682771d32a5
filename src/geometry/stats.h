/* Counts of shapes, and of the seams that a sliding body could catch on. */
#pragma once

#include "geometry/layer_shapes.h"
#include "geometry/solids.h"

/* A seam is a place on a straight, open surface of blocking whole cells where one box ends and the
 * next begins. Where cells are parallelograms, a floor is a side that faces the row before. */
typedef struct {
    uint64_t shapes[TMXI_KINDS], chain_points;
    uint64_t floor_seams, wall_seams, ceiling_seams;
    TMXI_ARRAY(tmxi_point) seams; /* On screen. Only tmxi_stats_list_seams fills it. */
} tmxi_stats;

/* Hexagons have no straight surface that is longer than a cell. */
static inline bool tmxi_counts_seams(const tmxi_lattice *lattice) {
    return lattice->kind != TMXI_HEXAGON;
}

/* Fills zeroed `stats` with what the options would make of the solids, and keeps no shape. `file`
 * is for the error. */
bool tmxi_stats_of(const tmxi_solids *solids, tmxi_shape_options options, const char *file,
                   tmxi_stats *stats, tmxc_error *error);

/* Each adds the share of the shapes that were made of one layer. False when memory is out. */
void tmxi_stats_count_shapes(const tmxi_layer_shapes *made, tmxi_stats *stats);
bool tmxi_stats_list_seams(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                           const tmxi_layer_shapes *made, tmxi_stats *stats);

/* Words such as "3 boxes, 1 polygon". */
void tmxi_put_shape_counts(tmxi_buffer *out, const uint64_t counts[TMXI_KINDS]);
