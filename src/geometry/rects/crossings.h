/* The bipartite graph of which chords cross or touch which. */
#pragma once

#include "geometry/rects/chords.h"
#include "geometry/rects/matching.h"

typedef struct {
    tmxi_graph_side side; /* A view of the arrays below. */
    TMXI_ARRAY(uint32_t) slots, first_range;
    TMXI_ARRAY(tmxi_range) ranges;
} tmxi_crossings;

/* Fills zeroed `found` with the `others` that each of `chords` crosses. The `others` are
 * perpendicular to them, and sorted by line. */
bool tmxi_find_crossings(const tmxi_chords *chords, const tmxi_chords *others,
                         tmxi_crossings *found);
void tmxi_crossings_free(tmxi_crossings *found);
