/* Every merge is one sweep down the rows of a material, which never looks at a single cell. A box
 * stays open while the next row continues it, and what the open boxes leave of a run opens new
 * ones. The cost is the number of runs plus the summed heights of the boxes.
 *
 * `horizontal` and `vertical` are greedy: take the first free cell in reading order, grow one way
 * as far as possible, then the other. A row continues a box if it is solid under all of it. No
 * earlier box can be in the way, for it would also cross the row where this one began. When a row
 * is solid under only the left part of a box, `horizontal` closes the box. `vertical`, which goes
 * for depth first, lets that part go on and closes the rest as a box of its own.
 *
 * `optimal` first cuts the runs along the chosen vertical chords, and then only a run of the very
 * same width continues a box. That is a horizontal cut from every concave corner that is left. */
#include "geometry/rects/merge.h"

#include <stdlib.h>

#include "geometry/rects/chords.h"

typedef TMXI_ARRAY(size_t) indexes;

/* A box that is still open: it reaches the current row. */
typedef struct {
    int32_t start, end;
    size_t index;
} active_box;

typedef TMXI_ARRAY(active_box) active_boxes;

typedef struct {
    tmxi_boxes *boxes;
    tmxi_merge_mode mode;
    active_boxes above, here; /* Of the row above and of this row, left to right. */
    size_t next_above;
    tmxi_chords cuts;
    size_t next_cut;
    indexes crossing, spare; /* The cuts that cross this row, left to right. */
    size_t next_crossing;
} sweep;

static inline bool open_box(sweep *state, const tmxi_run *run, int32_t start, int32_t end) {
    tmxi_box box = {.cells = {start, run->y, end - start, 1},
                    .building = run->building,
                    .material = run->material};
    return start == end ||
           (TMXI_PUSH(state->here,
                      (active_box){.start = start, .end = end, .index = state->boxes->count}) &&
            TMXI_PUSH(*state->boxes, box));
}

/* Cuts a box at column `x`. The part on the right is closed. */
static bool split_box(tmxi_boxes *boxes, size_t index, int32_t x) {
    tmxi_box rest = boxes->items[index];
    boxes->items[index].cells.width = x - rest.cells.x;
    rest.cells.width -= x - rest.cells.x;
    rest.cells.x = x;
    return TMXI_PUSH(*boxes, rest);
}

static inline bool sweep_run(sweep *state, const tmxi_run *run) {
    int32_t free_from = run->start;
    const active_box *above = state->above.items;
    size_t next = state->next_above;
    while (next < state->above.count && above[next].start < run->end) {
        active_box box = above[next++];
        if (box.start != run->start || box.end != run->end) { /* Most match their runs. */
            bool overhangs = box.end > run->end;
            if (box.start < run->start || (overhangs && state->mode != TMXI_MERGE_VERTICAL) ||
                state->mode == TMXI_MERGE_OPTIMAL) {
                continue;
            }
            if ((overhangs && !split_box(state->boxes, box.index, run->end)) ||
                !open_box(state, run, free_from, box.start)) {
                return false;
            }
            box.end = overhangs ? run->end : box.end;
        }
        if (!TMXI_PUSH(state->here, box)) {
            return false;
        }
        state->boxes->items[box.index].cells.height++;
        free_from = box.end;
    }
    state->next_above = next;
    return open_box(state, run, free_from, run->end);
}

static bool sweep_cut_run(sweep *state, tmxi_run run) {
    for (; state->next_crossing < state->crossing.count; state->next_crossing++) {
        tmxi_run part = run;
        part.end = state->cuts.items[state->crossing.items[state->next_crossing]].line;
        if (part.end >= run.end) {
            break;
        }
        if (!sweep_run(state, &part)) {
            return false;
        }
        run.start = part.end;
    }
    return sweep_run(state, &run);
}

static bool find_crossing(sweep *state, int32_t y) {
    indexes reused = state->spare;
    state->spare = state->crossing;
    state->crossing = (indexes){.items = reused.items, .capacity = reused.capacity};
    state->next_crossing = 0;
    const tmxi_chord *cuts = state->cuts.items;
    for (size_t old = 0;;) {
        bool starts = state->next_cut < state->cuts.count && cuts[state->next_cut].from == y;
        bool has_old = old < state->spare.count;
        if (!starts && !has_old) {
            return true;
        }
        size_t cut =
            starts && (!has_old || cuts[state->next_cut].line < cuts[state->spare.items[old]].line)
                ? state->next_cut++
                : state->spare.items[old++];
        if (cuts[cut].to > y && !TMXI_PUSH(state->crossing, cut)) {
            return false;
        }
    }
}

static bool sweep_cells(sweep *state, const tmxi_run *run) {
    bool ok = true;
    for (tmxi_run cell = *run; ok && cell.start < run->end; cell.start++) {
        cell.end = cell.start + 1;
        ok = sweep_run(state, &cell);
    }
    return ok;
}

static bool sweep_material(const tmxi_runs *runs, const tmxi_collision_class *kind,
                           tmxi_merge_mode mode, tmxi_boxes *boxes) {
    sweep state = {.boxes = boxes, .mode = mode};
    bool joins_rows = tmxi_joins_vertically(kind);
    bool joins_columns = tmxi_joins_sideways(kind);
    bool ok = mode != TMXI_MERGE_OPTIMAL || kind->is_one_way || tmxi_choose_cuts(runs, &state.cuts);
    for (size_t i = 0; ok && i < runs->count; i++) {
        const tmxi_run *run = &runs->items[i];
        if (i && run->y != run[-1].y) {
            active_boxes reused = state.above;
            state.above = state.here;
            state.here = (active_boxes){.items = reused.items, .capacity = reused.capacity};
            state.next_above = run->y == run[-1].y + 1 && joins_rows ? 0 : state.above.count;
            ok = find_crossing(&state, run->y);
        }
        ok = ok && (!joins_columns         ? sweep_cells(&state, run)
                    : state.crossing.count ? sweep_cut_run(&state, *run)
                                           : sweep_run(&state, run));
    }
    free(state.above.items);
    free(state.here.items);
    free(state.cuts.items);
    free(state.crossing.items);
    free(state.spare.items);
    return ok;
}

static bool sweep_all(const tmxi_runs *runs, const tmxi_collision_class *classes,
                      tmxi_merge_mode mode, tmxi_boxes *boxes) {
    for (size_t done = 0; done < runs->count;) {
        uint32_t material = runs->items[done].material;
        tmxi_runs own = tmxi_runs_of(runs, material);
        if (!sweep_material(&own, &classes[material], mode, boxes)) {
            return false;
        }
        done += own.count;
    }
    return true;
}

static bool merge_best(const tmxi_runs *runs, const tmxi_collision_class *classes,
                       size_t building_count, tmxi_boxes *boxes) {
    tmxi_boxes vertical = {0};
    int64_t *saving = tmxi_allocate(building_count, sizeof *saving);
    bool ok = saving && sweep_all(runs, classes, TMXI_MERGE_HORIZONTAL, boxes) &&
              sweep_all(runs, classes, TMXI_MERGE_VERTICAL, &vertical);
    if (ok) {
        for (size_t i = 0; i < boxes->count; i++) {
            saving[boxes->items[i].building]++;
        }
        for (size_t i = 0; i < vertical.count; i++) {
            saving[vertical.items[i].building]--;
        }
        TMXI_FILTER(*boxes, i, saving[boxes->items[i].building] <= 0);
    }
    for (size_t i = 0; ok && i < vertical.count; i++) {
        ok = saving[vertical.items[i].building] <= 0 || TMXI_PUSH(*boxes, vertical.items[i]);
    }
    free(vertical.items);
    free(saving);
    return ok;
}

static bool merge_none(const tmxi_runs *runs, tmxi_boxes *boxes) {
    for (size_t i = 0; i < runs->count; i++) {
        const tmxi_run *run = &runs->items[i];
        for (int32_t x = run->start; x < run->end; x++) {
            if (!TMXI_PUSH(*boxes, (tmxi_box){.cells = {x, run->y, 1, 1},
                                              .building = run->building,
                                              .material = run->material})) {
                return false;
            }
        }
    }
    return true;
}

static uint64_t box_key(const void *box) {
    return tmxi_cell_key(((const tmxi_box *)box)->cells.x, ((const tmxi_box *)box)->cells.y);
}

bool tmxi_merge(const tmxi_runs *runs, const tmxi_collision_class *classes, size_t building_count,
                tmxi_merge_mode mode, tmxi_boxes *boxes) {
    bool ok = mode == TMXI_MERGE_NONE   ? merge_none(runs, boxes)
              : mode == TMXI_MERGE_BEST ? merge_best(runs, classes, building_count, boxes)
                                        : sweep_all(runs, classes, mode, boxes);
    return ok && TMXI_SORT(*boxes, box_key);
}
