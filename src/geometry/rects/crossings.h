/* Which chords cross or touch which, as one side of a graph. */
#ifndef TMXI_GEOMETRY_RECTS_CROSSINGS_H
#define TMXI_GEOMETRY_RECTS_CROSSINGS_H

#include "geometry/rects/chords.h"
#include "geometry/rects/matching.h"

typedef struct {
    tmxi_side side; /* It points into the rest. */
    TMXI_ARRAY(uint32_t) slots, first_range;
    TMXI_ARRAY(tmxi_range) ranges;
} tmxi_crossings;

/* Fills zeroed `found` for each of `chords`. The `others` run across them, and are sorted by line.
 */
bool tmxi_find_crossings(const tmxi_chords *chords, const tmxi_chords *others,
                         tmxi_crossings *found);
void tmxi_crossings_free(tmxi_crossings *found);

#endif
