/* Every concave corner needs a cut, and a chord serves two. So the most chords that share no point
 * give the fewest rectangles, and those are an independent set in the graph of their crossings.
 *
 * n chords can cross n * n / 4 times, so crossings are never listed. Columns are grouped into
 * blocks of 1, 16, 256 and so on; a horizontal chord is filed under the few largest blocks that
 * make it up, in the order of y; and a vertical chord finds what it crosses as one range for each
 * block size. */
#include "geometry/chords.h"

#include <stdlib.h>

#include "base/table.h"
#include "geometry/matching.h"

enum { BLOCK_BITS = 4, BLOCK_SIZES = 32 / BLOCK_BITS, NO_RAY = 1 };

typedef struct {
    tmxi_chords across, *down;
    /* By column: the y of the corner from which a cut runs down and has met nothing, or NO_RAY. */
    tmxi_table rays;
    size_t ray_count;
} finder;

static uint64_t unsigned_of(int32_t coordinate) {
    return (uint32_t)coordinate ^ 0x80000000U;
}

static bool meet_corner(finder *state, int32_t x, int32_t y, bool points_up) {
    uint64_t *ray = tmxi_table_place(&state->rays, unsigned_of(x));
    if (!ray) {
        return false;
    }
    uint64_t top = *ray;
    *ray = points_up ? NO_RAY : unsigned_of(y);
    if (!points_up) {
        state->ray_count++;
    } else if (top > NO_RAY) {
        state->ray_count--;
        return TMXI_PUSH(*state->down, (tmxi_chord){x, (int32_t)((int64_t)top + INT32_MIN), y});
    }
    return true;
}

static bool end_rays(finder *state, const tmxi_run *underside) {
    for (int32_t x = underside->start + 1; state->ray_count && x < underside->end; x++) {
        if (tmxi_table_get(&state->rays, unsigned_of(x)) > NO_RAY) {
            uint64_t *ray = tmxi_table_place(&state->rays, unsigned_of(x));
            if (!ray) {
                return false;
            }
            *ray = NO_RAY;
            state->ray_count--;
        }
    }
    return true;
}

/* Where two runs meet, each end is a concave corner unless they are flush there. */
static bool meet_runs(finder *state, const tmxi_run *upper, const tmxi_run *lower) {
    tmxi_chord shared = {lower->y, upper->start > lower->start ? upper->start : lower->start,
                         upper->end < lower->end ? upper->end : lower->end};
    bool left = upper->start != lower->start;
    bool right = upper->end != lower->end;
    return (!left || meet_corner(state, shared.from, lower->y, upper->start < lower->start)) &&
           (!right || meet_corner(state, shared.to, lower->y, upper->end > lower->end)) &&
           (!left || !right || TMXI_PUSH(state->across, shared));
}

static bool find_chords(finder *state, const tmxi_runs *all) {
    const tmxi_run *runs = all->items;
    tmxi_runs undersides = {0};
    bool ok = tmxi_runs_uncovered(all, all, 1, &undersides);
    for (size_t i = 0, above = 0, ended = 0; ok && i < all->count; i++) {
        const tmxi_run *run = &runs[i];
        for (; ok && ended < undersides.count && undersides.items[ended].y < run->y; ended++) {
            ok = end_rays(state, &undersides.items[ended]);
        }
        while (runs[above].y < run->y - 1 ||
               (runs[above].y == run->y - 1 && runs[above].end <= run->start)) {
            above++;
        }
        for (size_t j = above; ok && runs[j].y < run->y && runs[j].start < run->end; j++) {
            ok = meet_runs(state, &runs[j], run);
        }
    }
    free(undersides.items);
    return ok;
}

/* The horizontal chords, by blocks of one size. Key: the block, then y. Value: the chord. */
typedef TMXI_ARRAY(tmxi_pair) shelf;

static uint64_t key_in(size_t size, uint64_t column, int32_t y) {
    return column >> size * BLOCK_BITS << 32 | unsigned_of(y);
}

static bool file_chords(const tmxi_chords *across, shelf *shelves) {
    for (size_t i = 0; i < across->count; i++) {
        const tmxi_chord *chord = &across->items[i];
        uint64_t end = unsigned_of(chord->to) + 1;
        for (uint64_t column = unsigned_of(chord->from); column < end;) {
            size_t size = 0;
            uint64_t width = 1;
            while (column % (width << BLOCK_BITS) == 0 && column + (width << BLOCK_BITS) <= end) {
                size++;
                width <<= BLOCK_BITS;
            }
            if (!TMXI_PUSH(shelves[size], (tmxi_pair){key_in(size, column, chord->line), i})) {
                return false;
            }
            column += width;
        }
    }
    bool ok = true;
    for (size_t size = 0; ok && size < BLOCK_SIZES; size++) {
        /* The chords came in the order of y, and the sort keeps that. */
        ok = tmxi_sort(shelves[size].items, shelves[size].count, (uint64_t)UINT32_MAX << 32);
    }
    return ok;
}

typedef struct {
    TMXI_ARRAY(uint32_t) slots, first_range;
    TMXI_ARRAY(tmxi_range) ranges;
} crossings;

static bool add_ranges(crossings *graph, const shelf *shelves, const tmxi_chord *chord) {
    size_t base = 0;
    for (size_t size = 0; size < BLOCK_SIZES; base += shelves[size++].count) {
        const shelf *filed = &shelves[size];
        uint64_t column = unsigned_of(chord->line);
        size_t from =
            tmxi_pairs_find(filed->items, filed->count, key_in(size, column, chord->from));
        if (from == filed->count) {
            continue;
        }
        size_t most = (size_t)(chord->to - chord->from) + 1; /* One on each grid line. */
        size_t count = tmxi_pairs_find(filed->items + from,
                                       most < filed->count - from ? most : filed->count - from,
                                       key_in(size, column, chord->to + 1));
        tmxi_range range = {(uint32_t)(base + from), (uint32_t)(base + from + count)};
        if (count && !TMXI_PUSH(graph->ranges, range)) {
            return false;
        }
    }
    return TMXI_PUSH(graph->first_range, (uint32_t)graph->ranges.count);
}

static bool find_crossings(const finder *state, crossings *graph) {
    shelf shelves[BLOCK_SIZES] = {{0}};
    bool ok = file_chords(&state->across, shelves) && TMXI_PUSH(graph->first_range, 0);
    for (size_t i = 0; ok && i < state->down->count; i++) {
        ok = add_ranges(graph, shelves, &state->down->items[i]);
    }
    for (size_t size = 0; size < BLOCK_SIZES; size++) {
        for (size_t i = 0; ok && i < shelves[size].count; i++) {
            ok = TMXI_PUSH(graph->slots, (uint32_t)shelves[size].items[i].value);
        }
        free(shelves[size].items);
    }
    return ok && graph->slots.count < UINT32_MAX && graph->ranges.count < UINT32_MAX;
}

static bool keep_independent(const finder *state) {
    tmxi_chords *down = state->down;
    crossings found = {0};
    bool *chosen = tmxi_allocate(down->count, sizeof *chosen);
    bool ok = chosen && find_crossings(state, &found);
    tmxi_graph graph = {(uint32_t)down->count,       (uint32_t)state->across.count,
                        (uint32_t)found.slots.count, found.slots.items,
                        found.ranges.items,          found.first_range.items};
    ok = ok && tmxi_independent_set(&graph, chosen);
    size_t kept = 0;
    for (size_t i = 0; ok && i < down->count; i++) {
        if (chosen[i]) {
            down->items[kept++] = down->items[i];
        }
    }
    down->count = kept;
    free(chosen);
    free(found.slots.items);
    free(found.ranges.items);
    free(found.first_range.items);
    return ok;
}

static uint64_t top_of(const void *chord) {
    return tmxi_cell_key(((const tmxi_chord *)chord)->line, ((const tmxi_chord *)chord)->from);
}

bool tmxi_choose_cuts(const tmxi_runs *runs, tmxi_chords *cuts) {
    finder state = {.down = cuts};
    bool ok = find_chords(&state, runs) && (!cuts->count || keep_independent(&state)) &&
              TMXI_SORT(*cuts, top_of);
    free(state.across.items);
    tmxi_table_free(&state.rays);
    return ok;
}
