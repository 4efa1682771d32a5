/* Searches for the tightest packing. A trial places the items in one order on one sheet. After the
 * largest sheet, only those that would beat the best so far are tried, so that most widths and
 * heights are ruled out by one trial each. The number of trials is bounded, so it is O(n log n).
 *
 * Padding is added to the right of and below every item, and to the sheet. */
#include "render/pack.h"

#include <math.h>
#include <stdlib.h>

/* How many widths, and heights, each order tries: enough to place EFFORT items, within limits. */
enum { FEWEST_SIDES = 6, MOST_SIDES = 256, EFFORT = 100000 };

/* A sheet is at most this many times as long as it is wide, unless its items or limits force it. */
enum { MOST_STRETCH = 3 };

typedef struct {
    tmxi_rect rect;
    tmxi_size least; /* The smallest width and height among the later items. */
    size_t index;
} item;

typedef struct {
    uint64_t placed_area; /* The area of the items that fit. */
    tmxi_size used;
} trial;

typedef struct {
    const tmxc_pack_options *packing;
    tmxi_rect *results;
    item *given, *sorted;
    size_t count;
    tmxi_free_areas areas;
    tmxi_size limit, largest;
    tmxi_size unit; /* Every item's size is a multiple of it. */
    uint64_t area;
    trial best;
} search;

static int32_t larger(int32_t one, int32_t other) {
    return one > other ? one : other;
}

static int32_t smaller(int32_t one, int32_t other) {
    return one < other ? one : other;
}

static int32_t common_divisor(int32_t one, int32_t other) {
    while (other) {
        int32_t rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

int32_t tmxi_power_within(int32_t side) {
    int32_t power = 1;
    while (power <= side / 2) {
        power *= 2;
    }
    return power;
}

static uint64_t area_of(int32_t width, int32_t height) {
    return (uint64_t)width * (uint64_t)height;
}

/* Converts a side with padding to that of the finished sheet. */
static int32_t final_side(const search *state, int32_t side) {
    side = larger(side - state->packing->padding, 0);
    return state->packing->power_of_two && side > 1 ? 2 * tmxi_power_within(side - 1) : side;
}

static uint64_t cost_of(const search *state, tmxi_size used) {
    return area_of(final_side(state, used.width), final_side(state, used.height));
}

static bool is_stretched(tmxi_size size) {
    return larger(size.width, size.height) >
           (int64_t)MOST_STRETCH * smaller(size.width, size.height);
}

/* The cost, with a sheet that is too long charged as if it were widened to MOST_STRETCH. */
static uint64_t rank_of(const search *state, tmxi_size used) {
    int32_t length = larger(used.width, used.height);
    if (is_stretched(used) && length > larger(state->largest.width, state->largest.height)) {
        used = (tmxi_size){length, length / MOST_STRETCH};
    }
    return cost_of(state, used);
}

static bool is_better(const search *state, trial one, trial other) {
    if (one.placed_area != other.placed_area) {
        return one.placed_area > other.placed_area;
    }
    uint64_t rank = rank_of(state, one.used);
    uint64_t other_rank = rank_of(state, other.used);
    return rank != other_rank ? rank < other_rank
                              : larger(one.used.width, one.used.height) <
                                    larger(other.used.width, other.used.height);
}

static uint64_t key_of(tmxi_rect rect, tmxc_sort order) {
    int32_t longer = larger(rect.width, rect.height);
    uint64_t keys[][2] = {
        [TMXC_SORT_WIDTH] = {(uint64_t)rect.width, (uint64_t)rect.height},
        [TMXC_SORT_HEIGHT] = {(uint64_t)rect.height, (uint64_t)rect.width},
        [TMXC_SORT_AREA] = {area_of(rect.width, rect.height), (uint64_t)longer},
        [TMXC_SORT_SIDE] = {(uint64_t)longer, (uint64_t)smaller(rect.width, rect.height)}};
    return keys[order][0] << 21 | keys[order][1]; /* A side with padding has 21 bits. */
}

static bool sort_items(search *state, tmxc_sort order) {
    size_t count = state->count;
    bool is_reversed = state->packing->reversed;
    tmxi_pair *pairs = tmxi_allocate(count, sizeof *pairs);
    for (size_t i = 0; pairs && i < count; i++) {
        pairs[i] = (tmxi_pair){~key_of(state->given[i].rect, order), i};
    }
    bool ok = pairs && tmxi_sort(pairs, count, UINT64_MAX);
    tmxi_size least = {INT32_MAX, INT32_MAX};
    for (size_t i = count; ok && i--;) {
        item *next = &state->sorted[i];
        *next = state->given[pairs[is_reversed ? count - 1 - i : i].value];
        next->least = least;
        least = (tmxi_size){smaller(least.width, next->rect.width),
                            smaller(least.height, next->rect.height)};
    }
    free(pairs);
    return ok;
}

/* Packs one sheet, and keeps the result if it is the best so far. True if every item fits. */
static bool try_sheet(search *state, tmxi_size sheet) {
    trial found = {0};
    tmxi_free_areas_reset(&state->areas, sheet);
    for (item *next = state->sorted; next < state->sorted + state->count; next++) {
        tmxi_rect *rect = &next->rect;
        if (tmxi_free_areas_take(&state->areas, rect, next->least)) {
            found.placed_area += area_of(rect->width, rect->height);
            found.used = (tmxi_size){larger(found.used.width, rect->x + rect->width),
                                     larger(found.used.height, rect->y + rect->height)};
        } else if (state->best.placed_area == state->area) {
            return false;
        } else {
            rect->x = rect->y = TMXI_NO_FIT;
        }
    }
    if (is_better(state, found, state->best)) {
        state->best = found;
        for (const item *next = state->sorted; next < state->sorted + state->count; next++) {
            state->results[next->index].x = next->rect.x;
            state->results[next->index].y = next->rect.y;
        }
    }
    return found.placed_area == state->area;
}

static tmxi_size transposed_if(bool transposed, tmxi_size size) {
    return transposed ? (tmxi_size){size.height, size.width} : size;
}

/* Bisects for the lowest sheet of this width; or if `transposed`, the narrowest of this height. */
static void try_width(search *state, int32_t width, bool transposed) {
    int64_t unit = transposed_if(transposed, state->unit).height;
    int64_t limit = transposed_if(transposed, state->limit).height;
    uint64_t best =
        state->best.placed_area == state->area ? rank_of(state, state->best.used) : UINT64_MAX;
    uint64_t useful_height = best / (uint64_t)final_side(state, width);
    if (useful_height < (uint64_t)limit - (uint64_t)state->packing->padding) {
        limit = (state->packing->power_of_two ? tmxi_power_within((int32_t)useful_height)
                                              : (int64_t)useful_height) +
                state->packing->padding;
    }
    int64_t high = limit / unit;
    uint64_t needed = (state->area - 1) / area_of(width, (int32_t)unit) + 1;
    int64_t low = transposed_if(transposed, state->largest).height / unit;
    if (needed > (uint64_t)high) {
        return;
    }
    low = (int64_t)needed > low ? (int64_t)needed : low;
    for (int64_t height = high; low <= high; height = (low + high) / 2) {
        if (try_sheet(state,
                      transposed_if(transposed, (tmxi_size){width, (int32_t)(height * unit)}))) {
            high = height - 1;
        } else {
            low = height + 1;
        }
    }
}

static void try_widths(search *state, bool transposed) {
    int32_t unit = transposed_if(transposed, state->unit).width;
    int32_t limit = transposed_if(transposed, state->limit).width;
    int32_t widest = transposed_if(transposed, state->largest).width;
    int32_t padding = state->packing->padding;
    if (state->packing->power_of_two) {
        for (int32_t power = limit - padding; power && power + padding >= widest; power /= 2) {
            try_width(state, power + padding, transposed);
        }
        return;
    }
    /* Tries from the narrowest sheet to a square one; the transposed search covers the rest. */
    double area = (double)state->area;
    double longest = larger(state->largest.width, state->largest.height);
    double narrowest = fmin(sqrt(area / MOST_STRETCH), area / longest);
    int64_t first = (int64_t)fmin(fmax(narrowest, widest), limit) / unit;
    int64_t last = (int64_t)fmin(fmax(sqrt(area) * 1.25 + unit, widest), limit) / unit;
    size_t affordable = EFFORT / state->count;
    int64_t steps = larger(FEWEST_SIDES, smaller((int32_t)affordable, MOST_SIDES));
    steps = steps < last - first ? steps : last - first;
    for (int64_t step = 0; step <= steps; step++) {
        int64_t width = first + (step ? (last - first) * step / steps : 0);
        try_width(state, (int32_t)(width * unit), transposed);
    }
}

static bool try_order(search *state, tmxc_sort order) {
    if (!sort_items(state, order)) {
        return false;
    }
    try_sheet(state, state->limit);
    for (int transposed = 0; transposed < 2 && !state->packing->fixed_sheet; transposed++) {
        try_widths(state, transposed);
    }
    return true;
}

/* Collects the items to pack, leaving out those with no area and those larger than the sheet. */
static void collect_items(search *state, size_t count) {
    int32_t padding = state->packing->padding;
    for (size_t i = 0; i < count; i++) {
        tmxi_rect *given = &state->results[i];
        tmxi_rect rect = {0, 0, given->width + padding, given->height + padding};
        bool may_fit = rect.width <= state->limit.width && rect.height <= state->limit.height;
        given->x = given->y = may_fit ? 0 : TMXI_NO_FIT;
        if (may_fit && given->width && given->height) {
            state->given[state->count++] = (item){.rect = rect, .index = i};
            state->area += area_of(rect.width, rect.height);
            state->largest = (tmxi_size){larger(state->largest.width, rect.width),
                                         larger(state->largest.height, rect.height)};
            state->unit = (tmxi_size){common_divisor(state->unit.width, rect.width),
                                      common_divisor(state->unit.height, rect.height)};
        }
    }
}

bool tmxi_pack(tmxi_rect *items, size_t count, const tmxc_pack_options *packing, tmxi_size *used) {
    /* The likeliest winners first, since a good result rules out the most. */
    static const tmxc_sort orders[] = {TMXC_SORT_HEIGHT, TMXC_SORT_WIDTH, TMXC_SORT_SIDE,
                                       TMXC_SORT_AREA, TMXC_SORT_NONE};
    tmxi_size sheet = {packing->width, packing->height};
    if (packing->power_of_two) {
        sheet = (tmxi_size){tmxi_power_within(sheet.width), tmxi_power_within(sheet.height)};
    }
    search state = {.packing = packing,
                    .results = items,
                    .given = tmxi_allocate(count, sizeof(item)),
                    .sorted = tmxi_allocate(count, sizeof(item)),
                    .limit = {sheet.width + packing->padding, sheet.height + packing->padding}};
    bool ok = state.given && state.sorted && tmxi_free_areas_start(&state.areas, count);
    if (ok) {
        collect_items(&state, count);
    }
    for (size_t i = 0; ok && state.count && i < TMXI_COUNT(orders); i++) {
        if (packing->sort == TMXC_SORT_BEST || packing->sort == orders[i]) {
            ok = try_order(&state, orders[i]);
        }
    }
    *used = (tmxi_size){final_side(&state, state.best.used.width),
                        final_side(&state, state.best.used.height)};
    free(state.given);
    free(state.sorted);
    free(state.areas.blocks);
    return ok;
}
