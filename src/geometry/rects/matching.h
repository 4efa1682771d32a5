/* The largest set of vertices without an edge between them, in a bipartite graph. */
#ifndef TMXI_GEOMETRY_RECTS_MATCHING_H
#define TMXI_GEOMETRY_RECTS_MATCHING_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t from, to; /* `to` is the first slot after the range. */
} tmxi_range;

/* The vertices on one side. Each has ranges of slots as its neighbours, and each slot holds a
 * vertex of the other side. Ranges may overlap, so a dense graph can be small. */
typedef struct {
    uint32_t count, slot_count;
    const uint32_t *slots;
    const tmxi_range *ranges;
    const uint32_t *first_range; /* For each vertex, and one more for the end. */
} tmxi_side;

/* Sets `chosen` for each left vertex. Of several largest sets, it is the one with the fewest left
 * vertices. The number of `quick_phases` that may be tried changes only the time. False when memory
 * is out. */
bool tmxi_independent_set(const tmxi_side *left, const tmxi_side *right, uint32_t quick_phases,
                          bool *chosen);

#endif
