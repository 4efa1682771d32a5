#include "geometry/grid/runs.h"

#include <stdlib.h>
#include <string.h>

uint64_t tmxi_run_key(const void *run) {
    return tmxi_cell_key(((const tmxi_run *)run)->start, ((const tmxi_run *)run)->y);
}

size_t tmxi_runs_before(const tmxi_runs *runs, int32_t x, int32_t y) {
    size_t low = 0;
    TMXI_BISECT(low, runs->count, middle, tmxi_run_ends_before(&runs->items[middle], x, y));
    return low;
}

static const tmxi_run *run_if_holding(const tmxi_runs *runs, size_t index, int32_t x, int32_t y) {
    const tmxi_run *run = index < runs->count ? &runs->items[index] : NULL;
    return run && run->y == y && run->start <= x ? run : NULL;
}

const tmxi_run *tmxi_run_at(const tmxi_runs *runs, int32_t x, int32_t y) {
    return run_if_holding(runs, tmxi_runs_before(runs, x, y), x, y);
}

/* Galloping search: doubling steps from the hint bracket the run, and bisection finds it. */
const tmxi_run *tmxi_run_near(const tmxi_runs *runs, int32_t x, int32_t y, size_t *near) {
    size_t low = *near;
    size_t high = *near;
    for (size_t step = 1; low && !tmxi_run_ends_before(&runs->items[low - 1], x, y); step *= 2) {
        high = low - 1;
        low = low > step ? low - step : 0;
    }
    for (size_t step = 1; high < runs->count && tmxi_run_ends_before(&runs->items[high], x, y);
         step *= 2) {
        low = high + 1;
        high = runs->count - high > step ? high + step : runs->count;
    }
    TMXI_BISECT(low, high, middle, tmxi_run_ends_before(&runs->items[middle], x, y));
    *near = low;
    return run_if_holding(runs, low, x, y);
}

tmxi_runs tmxi_runs_of(const tmxi_runs *runs, uint32_t material) {
    size_t first = 0;
    TMXI_BISECT(first, runs->count, middle, runs->items[middle].material < material);
    size_t end = first;
    TMXI_BISECT(end, runs->count, middle, runs->items[middle].material == material);
    return (tmxi_runs){.items = end > first ? runs->items + first : NULL, .count = end - first};
}

bool tmxi_runs_uncovered(const tmxi_runs *runs, const tmxi_runs *cover, int dy, tmxi_runs *parts) {
    size_t next = 0;
    for (size_t i = 0; i < runs->count; i++) {
        tmxi_run rest = runs->items[i];
        int32_t y = rest.y + dy;
        while (next < cover->count && tmxi_run_ends_before(&cover->items[next], rest.start, y)) {
            next++;
        }
        for (size_t j = next;
             j < cover->count && cover->items[j].y == y && cover->items[j].start < rest.end; j++) {
            tmxi_run part = rest;
            part.end = cover->items[j].start;
            if (part.start < part.end && !TMXI_PUSH(*parts, part)) {
                return false;
            }
            rest.start = cover->items[j].end;
        }
        if (rest.start < rest.end && !TMXI_PUSH(*parts, rest)) {
            return false;
        }
    }
    return true;
}

bool tmxi_runs_unite(tmxi_runs *runs) {
    if (!TMXI_SORT(*runs, tmxi_run_key)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < runs->count; i++) {
        tmxi_run run = runs->items[i];
        tmxi_run *last = &runs->items[kept ? kept - 1 : 0];
        if (kept && last->y == run.y && last->end >= run.start) {
            last->end = run.end > last->end ? run.end : last->end;
        } else {
            runs->items[kept++] = run;
        }
    }
    runs->count = kept;
    return true;
}

const tmxi_runs *tmxi_runs_in_reading_order(const tmxi_runs *runs, tmxi_runs *copy) {
    if (!runs->count || runs->items[0].material == runs->items[runs->count - 1].material) {
        return runs;
    }
    if (!TMXI_RESERVE(*copy, runs->count)) {
        return NULL;
    }
    memcpy(copy->items, runs->items, runs->count * sizeof *runs->items);
    copy->count = runs->count;
    return TMXI_SORT(*copy, tmxi_run_key) ? copy : NULL;
}

bool tmxi_runs_split_into_cells(tmxi_runs *runs) {
    tmxi_runs cells = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < runs->count; i++) {
        for (tmxi_run cell = runs->items[i]; ok && cell.start < runs->items[i].end; cell.start++) {
            cell.end = cell.start + 1;
            ok = TMXI_PUSH(cells, cell);
        }
    }
    free(runs->items);
    *runs = cells;
    return ok;
}
