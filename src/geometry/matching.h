/* The largest set of vertices without an edge between them, in a bipartite graph. */
#ifndef TMXI_GEOMETRY_MATCHING_H
#define TMXI_GEOMETRY_MATCHING_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t from, to; /* `to` is the first slot after the range. */
} tmxi_range;

/* Each slot holds a right vertex, and each left vertex has ranges of slots as its neighbours.
 * Ranges may overlap, so a dense graph can be small. */
typedef struct {
    uint32_t left_count, right_count, slot_count;
    const uint32_t *slots;
    const tmxi_range *ranges;
    const uint32_t *first_range; /* For each left vertex, and one more for the end. */
} tmxi_graph;

/* Sets `chosen` for each left vertex. Of several largest sets, it is the one with the fewest left
 * vertices. False when memory is out. */
bool tmxi_independent_set(const tmxi_graph *graph, bool *chosen);

#endif
