#include "geometry/grid/runs.h"

#include <stdlib.h>

uint64_t tmxi_run_place(const void *run) {
    return tmxi_cell_key(((const tmxi_run *)run)->start, ((const tmxi_run *)run)->y);
}

static bool ends_before(const tmxi_run *run, int32_t x, int32_t y) {
    return run->y < y || (run->y == y && run->end <= x);
}

static size_t search(const tmxi_runs *runs, int32_t x, int32_t y, size_t low, size_t high) {
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ends_before(&runs->items[middle], x, y)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t tmxi_runs_before(const tmxi_runs *runs, int32_t x, int32_t y) {
    return search(runs, x, y, 0, runs->count);
}

static const tmxi_run *holding(const tmxi_runs *runs, size_t index, int32_t x, int32_t y) {
    const tmxi_run *run = index < runs->count ? &runs->items[index] : NULL;
    return run && run->y == y && run->start <= x ? run : NULL;
}

const tmxi_run *tmxi_run_at(const tmxi_runs *runs, int32_t x, int32_t y) {
    return holding(runs, tmxi_runs_before(runs, x, y), x, y);
}

/* Steps that double find both ends of the stretch to search. */
const tmxi_run *tmxi_run_near(const tmxi_runs *runs, int32_t x, int32_t y, size_t *near) {
    size_t low = *near;
    size_t high = *near;
    for (size_t step = 1; low && !ends_before(&runs->items[low - 1], x, y); step *= 2) {
        high = low - 1;
        low = low > step ? low - step : 0;
    }
    for (size_t step = 1; high < runs->count && ends_before(&runs->items[high], x, y); step *= 2) {
        low = high + 1;
        high = runs->count - high > step ? high + step : runs->count;
    }
    return holding(runs, *near = search(runs, x, y, low, high), x, y);
}

static size_t first_from(const tmxi_runs *runs, uint64_t material) {
    size_t low = 0;
    for (size_t high = runs->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (runs->items[middle].material < material) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

tmxi_runs tmxi_runs_of(const tmxi_runs *runs, uint32_t material) {
    size_t first = first_from(runs, material);
    size_t count = first_from(runs, (uint64_t)material + 1) - first;
    return (tmxi_runs){.items = count ? runs->items + first : NULL, .count = count, .capacity = 0};
}

bool tmxi_runs_uncovered(const tmxi_runs *runs, const tmxi_runs *cover, int dy, tmxi_runs *parts) {
    size_t next = 0;
    for (size_t i = 0; i < runs->count; i++) {
        tmxi_run rest = runs->items[i];
        int32_t y = rest.y + dy;
        while (next < cover->count &&
               (cover->items[next].y < y ||
                (cover->items[next].y == y && cover->items[next].end <= rest.start))) {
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
