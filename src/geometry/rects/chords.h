/* Chooses the vertical cuts that partition cells into the fewest rectangles. */
#pragma once

#include "geometry/grid/runs.h"

/* A cut along a grid line, through solid cells, from one concave corner to another. */
typedef struct {
    int32_t line, from, to;
} tmxi_chord;

typedef TMXI_ARRAY(tmxi_chord) tmxi_chords;

/* Fills `cuts` with the vertical chords of a maximum set of disjoint chords; of several such sets,
 * the one with most horizontal chords. They are in the reading order of their tops. The runs must
 * be maximal and in reading order. */
bool tmxi_choose_cuts(const tmxi_runs *runs, tmxi_chords *cuts);
