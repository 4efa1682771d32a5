/* A maximum matching, then König's theorem: the left vertices that alternating paths reach from
 * unmatched ones, and the right vertices that they do not, are the set.
 *
 * Each phase begins with a breadth-first search from the unmatched left vertices, which gives
 * levels. A phase of Hopcroft and Karp then augments along as many disjoint paths through the
 * levels as it finds. About the root of the number of vertices of those are sure to be enough, but
 * a noisy cave does take dozens. So push-relabel phases come first, of which it takes a handful: an
 * unmatched right vertex takes its lowest neighbour, and the one that loses it does likewise.
 *
 * In a long range, searches step over the slots that are spent through a union-find forest. So the
 * edges of a dense graph that lead to vertices already seen cost nothing. */
#include "geometry/rects/matching.h"

#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "geometry/grid/sets.h"

#define NONE UINT32_MAX

enum { SHORT_RANGE = 32 };

/* A left vertex, and how far its neighbours were tried. */
typedef struct {
    uint32_t left, next_range, slot, end;
    bool is_long;
} step;

typedef struct {
    uint32_t mate;
    uint32_t level; /* NONE if it is not reached; or, on the right, is spent. */
} vertex;

typedef struct {
    const tmxi_side *left, *right;
    vertex *lefts, *rights;
    uint32_t *unspent;
    bool has_spent;
    uint32_t *queue;
    step *path;
} matcher;

static void restore_slots(matcher *state) {
    for (uint32_t slot = 0; state->has_spent && slot <= state->left->slot_count; slot++) {
        state->unspent[slot] = slot;
    }
    state->has_spent = false;
}

static step first_step(const matcher *state, uint32_t left) {
    return (step){.left = left, .next_range = state->left->first_range[left]};
}

/* Moves to the first slot from here on that is worth a look. False if the vertex has none. */
static inline bool find_slot(const matcher *state, step *at) {
    while ((at->is_long ? at->slot = tmxi_sets_root(state->unspent, at->slot) : at->slot) >=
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

static inline void spend_slot(matcher *state, step *at) {
    if (at->is_long) {
        state->unspent[at->slot] = at->slot + 1;
        state->has_spent = true;
    }
    at->slot++;
}

/* A large graph is visited in no order, and the way from a vertex to its neighbours has four steps
 * that each miss the cache. So each step is asked for some places ahead in the queue. */
TMXI_INLINE static void look_ahead(const tmxi_side *side, const vertex *others,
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

/* A right vertex has the level of its lowest neighbour. Gives whether an unmatched one is reached.
 */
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
        look_ahead(state->left, state->rights, state->queue + next, count - next);
        step at = first_step(state, state->queue[next]);
        for (uint32_t level = state->lefts[at.left].level; find_slot(state, &at);
             spend_slot(state, &at)) {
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

static void marry(const matcher *state, uint32_t left, uint32_t right) {
    state->lefts[left].mate = right;
    state->rights[right].mate = left;
}

static void augment(matcher *state, uint32_t root) {
    const uint32_t *slots = state->left->slots;
    state->path[0] = first_step(state, root);
    for (uint32_t size = 1; size;) {
        step *at = &state->path[size - 1];
        if (!find_slot(state, at)) {
            size--;
            continue;
        }
        vertex *right = &state->rights[slots[at->slot]];
        if (right->level == NONE) {
            spend_slot(state, at);
        } else if (right->level != size - 1) {
            at->slot++;
        } else if (right->mate != NONE) {
            right->level = NONE;
            state->path[size++] = first_step(state, right->mate);
        } else {
            right->level = NONE;
            while (size) {
                at = &state->path[--size];
                marry(state, at->left, slots[at->slot]);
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

/* Gives the right vertex that loses its mate, or NONE. Adds the neighbours that it tried to `work`.
 */
static uint32_t push(const matcher *state, uint32_t right, uint64_t *work) {
    const tmxi_side *side = state->right;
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
    uint32_t loser = state->lefts[best].mate;
    if (loser != NONE) {
        state->rights[loser].mate = NONE;
    }
    marry(state, best, right);
    state->lefts[best].level = second < state->left->count ? second + 1 : NONE;
    return loser;
}

/* The levels grow stale as it goes, so it stops after about the work that new ones take. */
static void push_all(const matcher *state) {
    uint32_t count = 0;
    for (uint32_t right = 0; right < state->right->count; right++) {
        if (state->rights[right].mate == NONE && state->rights[right].level != NONE) {
            state->queue[count++] = right;
        }
    }
    for (uint64_t work = 0; count;) {
        uint32_t losers = 0;
        for (uint32_t i = 0; i < count && work <= state->right->slot_count; i++) {
            look_ahead(state->right, state->lefts, state->queue + i, count - i);
            state->queue[losers] = push(state, state->queue[i], &work);
            losers += state->queue[losers] != NONE;
        }
        count = losers;
    }
}

static vertex *new_vertices(uint32_t count) {
    vertex *vertices = tmxi_allocate(count, sizeof *vertices);
    return vertices ? memset(vertices, 0xFF, count * sizeof *vertices) : NULL;
}

bool tmxi_independent_set(const tmxi_side *left, const tmxi_side *right, uint32_t quick_phases,
                          bool *chosen) {
    matcher state = {.left = left,
                     .right = right,
                     .lefts = new_vertices(left->count),
                     .rights = new_vertices(right->count),
                     .unspent = tmxi_sets_new((size_t)left->slot_count + 1),

                     .queue = tmxi_allocate((size_t)left->count + right->count, sizeof(uint32_t)),
                     .path = tmxi_allocate(left->count, sizeof(step))};
    bool ok = state.lefts && state.rights && state.unspent && state.queue && state.path;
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
    free(state.unspent);
    free(state.queue);
    free(state.path);
    return ok;
}
