/* Greedy cover: take the first free cell in reading order, grow one way as far as possible, then
 * the other. The rectangles are disjoint and exact; their number is not the least.
 *
 * Both directions are one sweep down the rows, which never looks at a single cell. A box stays
 * open while the next row is solid under all of it, and what the open boxes leave of a run opens
 * new ones. No earlier box can be in the way, for it would also cross the row where this one began.
 * When a row is solid under only the left part of a box, `horizontal` closes the box. `vertical`,
 * which goes for depth first, lets that part go on and closes the rest as a box of its own. The
 * cost is the number of runs plus the summed heights of the boxes. */
#include "geometry/merge.h"

#include <stdlib.h>

typedef TMXI_ARRAY(size_t) indexes;

typedef struct {
    tmxi_boxes *boxes;
    bool vertical;
    indexes above, here; /* The boxes that reach the row above and this row, left to right. */
    size_t next_above;
} sweep;

static bool open_box(sweep *state, const tmxi_run *run, int32_t start, int32_t end) {
    return start == end ||
           (TMXI_PUSH(state->here, state->boxes->count) &&
            TMXI_PUSH(*state->boxes, (tmxi_box){{start, run->y, end - start, 1}, run->building}));
}

/* Cuts a box at column `x`. The part on the right is closed. */
static bool split_box(tmxi_boxes *boxes, size_t index, int32_t x) {
    tmxi_box rest = boxes->items[index];
    boxes->items[index].cells.width = x - rest.cells.x;
    rest.cells.width -= x - rest.cells.x;
    rest.cells.x = x;
    return TMXI_PUSH(*boxes, rest);
}

static bool sweep_run(sweep *state, const tmxi_run *run) {
    int32_t free_from = run->start;
    for (; state->next_above < state->above.count; state->next_above++) {
        size_t index = state->above.items[state->next_above];
        tmxi_rect box = state->boxes->items[index].cells;
        if (box.x >= run->end) {
            break;
        }
        bool overhangs = box.x + box.width > run->end;
        if (box.x < run->start || (overhangs && !state->vertical)) {
            continue;
        }
        if ((overhangs && !split_box(state->boxes, index, run->end)) ||
            !open_box(state, run, free_from, box.x) || !TMXI_PUSH(state->here, index)) {
            return false;
        }
        state->boxes->items[index].cells.height++;
        free_from = overhangs ? run->end : box.x + box.width;
    }
    return open_box(state, run, free_from, run->end);
}

static bool sort_boxes(tmxi_boxes *boxes) {
    tmxi_pair *order = tmxi_allocate(boxes->count, sizeof *order);
    tmxi_box *sorted = tmxi_allocate(boxes->count, sizeof *sorted);
    bool ok = order && sorted;
    for (size_t i = 0; ok && i < boxes->count; i++) {
        order[i] = (tmxi_pair){tmxi_cell_key(boxes->items[i].cells.x, boxes->items[i].cells.y), i};
    }
    ok = ok && tmxi_sort(order, boxes->count, UINT64_MAX);
    for (size_t i = 0; ok && i < boxes->count; i++) {
        sorted[i] = boxes->items[order[i].value];
    }
    free(order);
    free(boxes->items);
    *boxes = (tmxi_boxes){sorted, ok ? boxes->count : 0, ok ? boxes->count : 0};
    return ok;
}

static bool merge_greedy(const tmxi_runs *runs, bool vertical, tmxi_boxes *boxes) {
    sweep state = {.boxes = boxes, .vertical = vertical};
    bool ok = true;
    for (size_t i = 0; ok && i < runs->count; i++) {
        const tmxi_run *run = &runs->items[i];
        if (i && run->y != run[-1].y) {
            indexes spent = state.above;
            state.above = state.here;
            state.here = (indexes){spent.items, 0, spent.capacity};
            state.next_above = run->y == run[-1].y + 1 ? 0 : state.above.count;
        }
        ok = sweep_run(&state, run);
    }
    free(state.above.items);
    free(state.here.items);
    return ok && (!vertical || sort_boxes(boxes));
}

/* Keeps the boxes of the buildings whose `saving` is, or is not, above 0. */
static void keep_boxes(tmxi_boxes *boxes, const int64_t *saving, bool saves) {
    size_t kept = 0;
    for (size_t i = 0; i < boxes->count; i++) {
        if ((saving[boxes->items[i].building] > 0) == saves) {
            boxes->items[kept++] = boxes->items[i];
        }
    }
    boxes->count = kept;
}

static bool merge_best(const tmxi_runs *runs, size_t building_count, tmxi_boxes *boxes) {
    tmxi_boxes vertical = {0};
    int64_t *saving = tmxi_allocate(building_count, sizeof *saving);
    bool ok = saving && merge_greedy(runs, false, boxes) && merge_greedy(runs, true, &vertical);
    if (ok) {
        for (size_t i = 0; i < boxes->count; i++) {
            saving[boxes->items[i].building]++;
        }
        for (size_t i = 0; i < vertical.count; i++) {
            saving[vertical.items[i].building]--;
        }
        keep_boxes(boxes, saving, false);
        keep_boxes(&vertical, saving, true);
    }
    for (size_t i = 0; ok && i < vertical.count; i++) {
        ok = TMXI_PUSH(*boxes, vertical.items[i]);
    }
    free(vertical.items);
    free(saving);
    return ok;
}

static bool merge_none(const tmxi_runs *runs, tmxi_boxes *boxes) {
    for (size_t i = 0; i < runs->count; i++) {
        const tmxi_run *run = &runs->items[i];
        for (int32_t x = run->start; x < run->end; x++) {
            if (!TMXI_PUSH(*boxes, (tmxi_box){{x, run->y, 1, 1}, run->building})) {
                return false;
            }
        }
    }
    return true;
}

bool tmxi_merge(const tmxi_runs *runs, size_t building_count, tmxi_merge_mode mode,
                tmxi_boxes *boxes) {
    switch (mode) {
    case TMXI_MERGE_NONE:
        return merge_none(runs, boxes);
    case TMXI_MERGE_BEST:
        return merge_best(runs, building_count, boxes);
    default:
        return merge_greedy(runs, mode == TMXI_MERGE_VERTICAL, boxes);
    }
}
