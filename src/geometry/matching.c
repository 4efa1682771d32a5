/* Hopcroft and Karp's maximum matching, then König's theorem: the left vertices that alternating
 * paths reach from unmatched ones, and the right vertices that they do not, are the set.
 *
 * Each phase lays out the graph in levels by a breadth-first search, and then augments along as
 * many disjoint paths through the levels as it finds; the number of phases is at most about the
 * root of the number of vertices. Both searches step over the slots that are spent through a
 * union-find forest, so the edges that lead to vertices already seen cost nothing. */
#include "geometry/matching.h"

#include <stdlib.h>
#include <string.h>

#include "geometry/sets.h"

#define NONE UINT32_MAX

/* A left vertex on the current path, and how far its neighbours were tried. */
typedef struct {
    uint32_t left, range, slot;
} step;

typedef struct {
    const tmxi_graph *graph;
    uint32_t *mate;  /* Of each right vertex. */
    uint32_t *level; /* Of each right vertex; NONE if it is not reached, or is spent. */
    uint32_t *unspent;
    uint32_t *queue; /* Left vertices, the unmatched first. */
    uint32_t free_count, reached_count;
    step *path;
} matcher;

static void restore_slots(const matcher *state) {
    for (uint32_t slot = 0; slot <= state->graph->slot_count; slot++) {
        state->unspent[slot] = slot;
    }
}

static step first_step(const tmxi_graph *graph, uint32_t left) {
    return (step){left, graph->first_range[left], 0};
}

/* Moves to the first unspent slot from here on. False if the vertex has none. */
static inline bool find_slot(const matcher *state, step *at) {
    const tmxi_graph *graph = state->graph;
    for (; at->range < graph->first_range[at->left + 1]; at->range++, at->slot = 0) {
        tmxi_range range = graph->ranges[at->range];
        at->slot = tmxi_sets_root(state->unspent, at->slot > range.from ? at->slot : range.from);
        if (at->slot < range.to) {
            return true;
        }
    }
    return false;
}

/* Gives whether an unmatched right vertex is within reach. */
static bool find_levels(matcher *state) {
    const tmxi_graph *graph = state->graph;
    restore_slots(state);
    memset(state->level, 0xFF, graph->right_count * sizeof *state->level);
    bool found = false;
    uint32_t count = state->free_count;
    for (uint32_t next = 0, level = 0, level_end = count; next < count; next++) {
        if (next == level_end) {
            level++;
            level_end = count;
        }
        for (step at = first_step(graph, state->queue[next]); find_slot(state, &at);) {
            uint32_t right = graph->slots[at.slot];
            state->unspent[at.slot] = at.slot + 1;
            if (state->level[right] == NONE) {
                state->level[right] = level;
                found |= state->mate[right] == NONE;
                state->queue[count] = state->mate[right];
                count += state->mate[right] != NONE;
            }
        }
    }
    state->reached_count = count;
    return found;
}

static bool augment(const matcher *state, uint32_t root) {
    const tmxi_graph *graph = state->graph;
    state->path[0] = first_step(graph, root);
    for (uint32_t size = 1; size;) {
        step *at = &state->path[size - 1];
        if (!find_slot(state, at)) {
            size--;
            continue;
        }
        uint32_t right = graph->slots[at->slot];
        if (state->level[right] == NONE) {
            state->unspent[at->slot] = at->slot + 1;
        } else if (state->level[right] != size - 1) {
            at->slot++;
        } else if (state->mate[right] != NONE) {
            state->level[right] = NONE;
            state->path[size++] = first_step(graph, state->mate[right]);
        } else {
            state->level[right] = NONE;
            while (size--) {
                state->mate[graph->slots[state->path[size].slot]] = state->path[size].left;
            }
            return true;
        }
    }
    return false;
}

static void match(matcher *state) {
    memset(state->mate, 0xFF, state->graph->right_count * sizeof *state->mate);
    while (find_levels(state)) {
        restore_slots(state);
        uint32_t still_free = 0;
        for (uint32_t i = 0; i < state->free_count; i++) {
            if (!augment(state, state->queue[i])) {
                state->queue[still_free++] = state->queue[i];
            }
        }
        state->free_count = still_free;
    }
}

bool tmxi_independent_set(const tmxi_graph *graph, bool *chosen) {
    matcher state = {.graph = graph,
                     .mate = tmxi_allocate(graph->right_count, sizeof(uint32_t)),
                     .level = tmxi_allocate(graph->right_count, sizeof(uint32_t)),
                     .unspent = tmxi_sets_new((size_t)graph->slot_count + 1),
                     .queue = tmxi_sets_new((size_t)graph->left_count + 1),
                     .free_count = graph->left_count,
                     .path = tmxi_allocate(graph->left_count, sizeof(step))};
    bool ok = state.mate && state.level && state.unspent && state.queue && state.path;
    if (ok) {
        match(&state);
        memset(chosen, 0, graph->left_count * sizeof *chosen);
        for (uint32_t i = 0; i < state.reached_count; i++) {
            chosen[state.queue[i]] = true;
        }
    }
    free(state.mate);
    free(state.level);
    free(state.unspent);
    free(state.queue);
    free(state.path);
    return ok;
}
