/* The maximum independent set of a bipartite graph. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t from, to; /* `to` is the first slot after the range. */
} tmxi_range;

/* One side of the graph. A vertex lists its neighbours as ranges of slots, each of which holds a
 * vertex of the other side. Ranges may overlap, so a dense graph can be stored compactly. */
typedef struct {
    uint32_t count, slot_count;
    const uint32_t *slots;
    const tmxi_range *ranges;
    const uint32_t *first_range; /* For each vertex, and one more for the end. */
} tmxi_graph_side;

/* Sets `chosen` for each left vertex. Of several maximum sets, it picks the one with the fewest
 * left vertices. `quick_phases` caps the push-relabel phases, and affects only the time. False when
 * out of memory. */
bool tmxi_independent_set(const tmxi_graph_side *left, const tmxi_graph_side *right,
                          uint32_t quick_phases, bool *chosen);
