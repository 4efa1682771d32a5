/* A maximum matching, then König's theorem: the set is the left vertices that alternating paths
 * reach from unmatched ones, and the right vertices that they do not.
 *
 * Each phase begins with a breadth-first search from the unmatched left vertices, which assigns
 * levels. A Hopcroft-Karp phase then augments along as many disjoint paths through the levels as it
 * finds. O(sqrt(V)) such phases always suffice, but a noisy cave does take dozens. So push-relabel
 * phases come first, of which a handful suffice: an unmatched right vertex takes its lowest
 * neighbour, and the vertex that it displaces does likewise.
 *
 * In a long range, searches skip visited slots through a union-find forest, so the edges of a dense
 * graph that lead to visited vertices cost nothing. */
#include "geometry/rects/matching.h"

#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "geometry/grid/sets.h"

#define NONE UINT32_MAX

enum { SHORT_RANGE = 32 };

/* An iterator over the neighbours of a left vertex. */
typedef struct {
    uint32_t left, next_range, slot, end;
    bool is_long;
} cursor;

typedef struct {
    uint32_t mate;
    uint32_t level; /* NONE if it is not reached; or, on the right, already visited. */
} vertex;

typedef struct {
    const tmxi_graph_side *left, *right;
    vertex *lefts, *rights;
    uint32_t *unvisited;
    bool has_visited;
    uint32_t *queue;
    cursor *path;
} matcher;

static void restore_slots(matcher *state) {
    for (uint32_t slot = 0; state->has_visited && slot <= state->left->slot_count; slot++) {
        state->unvisited[slot] = slot;
    }
    state->has_visited = false;
}

static cursor cursor_for(const matcher *state, uint32_t left) {
    return (cursor){.left = left, .next_range = state->left->first_range[left]};
}

/* Advances to the next slot that is not known to be visited. False if the vertex has no more. */
static inline bool find_slot(const matcher *state, cursor *at) {
    while ((at->is_long ? at->slot = tmxi_sets_root(state->unvisited, at->slot) : at->slot) >=
           at->end) {
        if (at->next_range == state->left->first_range[at->left + 1]) {
            return false;
        }
        tmxi_range range = state->left->ranges[at->next_range++];
        at->slot = range.from;
        at->end = range.to;
        at->is_long = range.to - range.from > SHORT_RANGE;
    }
    return true;
}

static inline void visit_slot(matcher *state, cursor *at) {
    if (at->is_long) {
        state->unvisited[at->slot] = at->slot + 1;
        state->has_visited = true;
    }
    at->slot++;
}

/* A large graph is visited in random order, and getting from a vertex to its neighbours takes four
 * loads that each miss the cache. So each is prefetched some places ahead in the queue. */
TMXI_INLINE static void prefetch(const tmxi_graph_side *side, const vertex *others,
                                 const uint32_t *queue, uint32_t left) {
    enum { STEP = 4 };
    if (left <= 4 * STEP) {
        return;
    }
    TMXI_PREFETCH(side->first_range + queue[4 * STEP]);
    TMXI_PREFETCH(side->ranges + side->first_range[queue[3 * STEP]]);
    const uint32_t *first = side->first_range + queue[2 * STEP];
    if (first[0] < first[1]) {
        TMXI_PREFETCH(side->slots + side->ranges[*first].from);
    }
    first = side->first_range + queue[STEP];
    tmxi_range range = first[0] < first[1] ? side->ranges[*first] : (tmxi_range){0, 0};
    for (uint32_t slot = range.from; slot < range.to && slot - range.from < SHORT_RANGE; slot++) {
        TMXI_PREFETCH(others + side->slots[slot]);
    }
}

/* Gives each right vertex its lowest neighbour's level. True if an unmatched one is reached. */
static bool find_levels(matcher *state) {
    restore_slots(state);
    for (uint32_t right = 0; right < state->right->count; right++) {
        state->rights[right].level = NONE;
    }
    uint32_t count = 0;
    for (uint32_t left = 0; left < state->left->count; left++) {
        state->lefts[left].level = state->lefts[left].mate == NONE ? 0 : NONE;
        state->queue[count] = left;
        count += state->lefts[left].mate == NONE;
    }
    bool found = false;
    for (uint32_t next = 0; next < count; next++) {
        prefetch(state->left, state->rights, state->queue + next, count - next);
        cursor at = cursor_for(state, state->queue[next]);
        for (uint32_t level = state->lefts[at.left].level; find_slot(state, &at);
             visit_slot(state, &at)) {
            vertex *right = &state->rights[state->left->slots[at.slot]];
            if (right->level == NONE) {
                right->level = level;
                found |= right->mate == NONE;
                if (right->mate != NONE) {
                    state->lefts[right->mate].level = level + 1;
                    state->queue[count++] = right->mate;
                }
            }
        }
    }
    return found;
}

static void match(const matcher *state, uint32_t left, uint32_t right) {
    state->lefts[left].mate = right;
    state->rights[right].mate = left;
}

static void augment(matcher *state, uint32_t root) {
    const uint32_t *slots = state->left->slots;
    state->path[0] = cursor_for(state, root);
    for (uint32_t size = 1; size;) {
        cursor *at = &state->path[size - 1];
        if (!find_slot(state, at)) {
            size--;
            continue;
        }
        vertex *right = &state->rights[slots[at->slot]];
        if (right->level == NONE) {
            visit_slot(state, at);
        } else if (right->level != size - 1) {
            at->slot++;
        } else if (right->mate != NONE) {
            right->level = NONE;
            state->path[size++] = cursor_for(state, right->mate);
        } else {
            right->level = NONE;
            while (size) {
                at = &state->path[--size];
                match(state, at->left, slots[at->slot]);
            }
        }
    }
}

static void augment_all(matcher *state) {
    restore_slots(state);
    for (uint32_t left = 0; left < state->left->count; left++) {
        if (state->lefts[left].mate == NONE) {
            augment(state, left);
        }
    }
}

/* Returns the displaced right vertex, or NONE. Adds the number of neighbours tried to `work`. */
static uint32_t push(const matcher *state, uint32_t right, uint64_t *work) {
    const tmxi_graph_side *side = state->right;
    uint32_t best = NONE;
    uint32_t lowest = NONE;
    uint32_t second = NONE;
    for (uint32_t r = side->first_range[right]; r < side->first_range[right + 1]; r++) {
        for (uint32_t slot = side->ranges[r].from; slot < side->ranges[r].to; slot++) {
            uint32_t level = state->lefts[side->slots[slot]].level;
            second = level < lowest ? lowest : level < second ? level : second;
            best = level < lowest ? side->slots[slot] : best;
            lowest = level < lowest ? level : lowest;
        }
        *work += side->ranges[r].to - side->ranges[r].from;
    }
    if (best == NONE) {
        return NONE;
    }
    uint32_t displaced = state->lefts[best].mate;
    if (displaced != NONE) {
        state->rights[displaced].mate = NONE;
    }
    match(state, best, right);
    state->lefts[best].level = second < state->left->count ? second + 1 : NONE;
    return displaced;
}

/* The levels grow stale as it goes, so it stops after about the work of recomputing them. */
static void push_all(const matcher *state) {
    uint32_t count = 0;
    for (uint32_t right = 0; right < state->right->count; right++) {
        if (state->rights[right].mate == NONE && state->rights[right].level != NONE) {
            state->queue[count++] = right;
        }
    }
    for (uint64_t work = 0; count;) {
        uint32_t displaced_count = 0;
        for (uint32_t i = 0; i < count && work <= state->right->slot_count; i++) {
            prefetch(state->right, state->lefts, state->queue + i, count - i);
            state->queue[displaced_count] = push(state, state->queue[i], &work);
            displaced_count += state->queue[displaced_count] != NONE;
        }
        count = displaced_count;
    }
}

static vertex *new_vertices(uint32_t count) {
    vertex *vertices = tmxi_allocate(count, sizeof *vertices);
    return vertices ? memset(vertices, 0xFF, count * sizeof *vertices) : NULL;
}

bool tmxi_independent_set(const tmxi_graph_side *left, const tmxi_graph_side *right,
                          uint32_t quick_phases, bool *chosen) {
    matcher state = {.left = left,
                     .right = right,
                     .lefts = new_vertices(left->count),
                     .rights = new_vertices(right->count),
                     .unvisited = tmxi_sets_new((size_t)left->slot_count + 1),

                     .queue = tmxi_allocate((size_t)left->count + right->count, sizeof(uint32_t)),
                     .path = tmxi_allocate(left->count, sizeof(cursor))};
    bool ok = state.lefts && state.rights && state.unvisited && state.queue && state.path;
    /* With nothing matched yet, the first phase simply gives each vertex a free neighbour. */
    for (uint32_t phase = 0; ok && find_levels(&state); phase++) {
        if (phase && phase <= quick_phases) {
            push_all(&state);
        } else {
            augment_all(&state);
        }
    }
    for (uint32_t i = 0; ok && i < left->count; i++) {
        chosen[i] = state.lefts[i].level != NONE;
    }
    free(state.lefts);
    free(state.rights);
    free(state.unvisited);
    free(state.queue);
    free(state.path);
    return ok;
}
