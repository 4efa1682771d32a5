/* Every concave corner needs a cut, and a chord serves two. So the most chords that share no point
 * give the fewest rectangles, and those are an independent set in the graph of their crossings. */
#include "geometry/rects/chords.h"

#include <math.h>
#include <stdlib.h>

#include "base/table.h"
#include "geometry/rects/crossings.h"

enum { NO_RAY = 1 };

typedef struct {
    tmxi_chords across, *down;
    /* By column: the key of the y of a corner whose downward ray is still open, or NO_RAY. */
    tmxi_table rays;
    size_t ray_count;
} chord_search;

static bool visit_corner(chord_search *state, int32_t x, int32_t y, bool points_up) {
    uint64_t *ray = tmxi_table_slot(&state->rays, tmxi_coordinate_key(x));
    if (!ray) {
        return false;
    }
    uint64_t top = *ray;
    *ray = points_up ? NO_RAY : tmxi_coordinate_key(y);
    if (!points_up) {
        state->ray_count++;
    } else if (top > NO_RAY) {
        state->ray_count--;
        return TMXI_PUSH(*state->down, (tmxi_chord){.line = x, .from = tmxi_key_x(top), .to = y});
    }
    return true;
}

static bool end_rays(chord_search *state, const tmxi_run *underside) {
    for (int32_t x = underside->start + 1; state->ray_count && x < underside->end; x++) {
        if (tmxi_table_get(&state->rays, tmxi_coordinate_key(x)) > NO_RAY) {
            if (!tmxi_table_set(&state->rays, tmxi_coordinate_key(x), NO_RAY)) {
                return false;
            }
            state->ray_count--;
        }
    }
    return true;
}

/* Where two runs meet, each end is a concave corner unless they are flush there. */
static bool visit_overlap(chord_search *state, const tmxi_run *upper, const tmxi_run *lower) {
    tmxi_chord shared = {.line = lower->y,
                         .from = upper->start > lower->start ? upper->start : lower->start,
                         .to = upper->end < lower->end ? upper->end : lower->end};
    bool left = upper->start != lower->start;
    bool right = upper->end != lower->end;
    return (!left || visit_corner(state, shared.from, lower->y, upper->start < lower->start)) &&
           (!right || visit_corner(state, shared.to, lower->y, upper->end > lower->end)) &&
           (!left || !right || TMXI_PUSH(state->across, shared));
}

static bool find_chords(chord_search *state, const tmxi_runs *all) {
    const tmxi_run *runs = all->items;
    tmxi_runs undersides = {0};
    bool ok = tmxi_runs_uncovered(all, all, 1, &undersides);
    for (size_t i = 0, above = 0, ended = 0; ok && i < all->count; i++) {
        const tmxi_run *run = &runs[i];
        for (; ok && ended < undersides.count && undersides.items[ended].y < run->y; ended++) {
            ok = end_rays(state, &undersides.items[ended]);
        }
        while (tmxi_run_ends_before(&runs[above], run->start, run->y - 1)) {
            above++;
        }
        for (size_t j = above; ok && runs[j].y < run->y && runs[j].start < run->end; j++) {
            ok = visit_overlap(state, &runs[j], run);
        }
    }
    free(undersides.items);
    return ok;
}

static uint64_t line_of(const void *chord) {
    return tmxi_coordinate_key(((const tmxi_chord *)chord)->line);
}

static bool keep_independent(const chord_search *state) {
    tmxi_chords *down = state->down;
    tmxi_crossings left = {0};
    tmxi_crossings right = {0};
    bool *chosen = tmxi_allocate(down->count, sizeof *chosen);
    bool ok =
        chosen && TMXI_SORT(*down, line_of) && tmxi_find_crossings(down, &state->across, &left) &&
        tmxi_find_crossings(&state->across, down, &right) &&
        tmxi_independent_set(&left.side, &right.side, (uint32_t)sqrt(left.side.count), chosen);
    TMXI_FILTER(*down, i, ok && chosen[i]);
    free(chosen);
    tmxi_crossings_free(&left);
    tmxi_crossings_free(&right);
    return ok;
}

static uint64_t top_of(const void *chord) {
    return tmxi_cell_key(((const tmxi_chord *)chord)->line, ((const tmxi_chord *)chord)->from);
}

bool tmxi_choose_cuts(const tmxi_runs *runs, tmxi_chords *cuts) {
    chord_search state = {.down = cuts};
    bool ok = find_chords(&state, runs) && (!cuts->count || keep_independent(&state)) &&
              TMXI_SORT(*cuts, top_of);
    free(state.across.items);
    tmxi_table_free(&state.rays);
    return ok;
}
