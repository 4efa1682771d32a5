#include "geometry/runs.h"

#include <stdlib.h>

uint64_t tmxi_run_place(const void *run) {
    return tmxi_cell_key(((const tmxi_run *)run)->start, ((const tmxi_run *)run)->y);
}

size_t tmxi_runs_before(const tmxi_runs *runs, int32_t x, int32_t y) {
    size_t low = 0;
    for (size_t high = runs->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const tmxi_run *run = &runs->items[middle];
        if (run->y < y || (run->y == y && run->end <= x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const tmxi_run *tmxi_run_at(const tmxi_runs *runs, int32_t x, int32_t y) {
    size_t index = tmxi_runs_before(runs, x, y);
    const tmxi_run *run = index < runs->count ? &runs->items[index] : NULL;
    return run && run->y == y && run->start <= x ? run : NULL;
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
    return (tmxi_runs){count ? runs->items + first : NULL, count, 0};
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

bool tmxi_runs_crumble(tmxi_runs *runs) {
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
