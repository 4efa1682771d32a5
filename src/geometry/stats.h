/* Counts of shapes, and of the seams that a sliding body could catch on. */
#pragma once

#include "geometry/seams.h"

typedef struct {
    uint64_t shapes[TMXI_KINDS], chain_points;
    tmxi_seams seams;
} tmxi_stats;

/* What the choices of shapes share that are made of one set of solids. Zero is new. */
typedef struct {
    tmxi_seam_finder seams;
    tmxi_joins joins;
} tmxi_comparison;

void tmxi_comparison_free(tmxi_comparison *comparison);

/* Fills zeroed `stats` with what the options would make of the solids, and keeps no shape. The
 * options must have a finder of seams. `file` is for the error. */
bool tmxi_stats_of(const tmxi_solids *solids, tmxi_shape_options options, const char *file,
                   tmxi_stats *stats, tmxc_error *error);

/* Adds the counts of the shapes that were made of one layer. */
void tmxi_stats_count_shapes(const tmxi_layer_shapes *made, tmxi_stats *stats);

/* Words such as "3 boxes, 1 polygon". */
void tmxi_put_shape_counts(tmxi_buffer *out, const uint64_t counts[TMXI_KINDS]);
