/* Two passes over the runs. The first joins each run to those that it touches in the row above, in
 * a union-find forest kept in the `building` fields. A parent is always an earlier run, so every
 * root is its building's first run, and the second pass can number them as it meets them. */
#include "geometry/label.h"

static uint32_t root_of(tmxi_run *runs, uint32_t index) {
    while (runs[index].building != index) {
        runs[index].building = runs[runs[index].building].building;
        index = runs[index].building;
    }
    return index;
}

static void join_rows(tmxi_run *runs, uint32_t count, int32_t reach) {
    uint32_t above = 0; /* The first run that may touch this one or a later one. */
    for (uint32_t i = 0; i < count; i++) {
        tmxi_run run = runs[i];
        while (runs[above].y < run.y - 1 ||
               (runs[above].y == run.y - 1 && runs[above].end + reach <= run.start)) {
            above++;
        }
        uint32_t root = runs[i].building = i;
        for (uint32_t j = above; runs[j].y < run.y && runs[j].start < run.end + reach; j++) {
            uint32_t other = root_of(runs, j);
            if (other < root) {
                runs[root].building = other;
                root = other;
            } else {
                runs[other].building = root;
            }
        }
    }
}

static void include_run(tmxi_building *building, const tmxi_run *run) {
    tmxi_rect *bounds = &building->bounds;
    int32_t end = bounds->x + bounds->width;
    bounds->x = run->start < bounds->x ? run->start : bounds->x;
    bounds->width = (run->end > end ? run->end : end) - bounds->x;
    bounds->height = run->y + 1 - bounds->y;
    building->cell_count += (uint64_t)(run->end - run->start);
}

bool tmxi_label(tmxi_runs *runs, bool diagonal, tmxi_buildings *buildings) {
    if (runs->count > UINT32_MAX) {
        return false;
    }
    join_rows(runs->items, (uint32_t)runs->count, diagonal);
    for (size_t i = 0; i < runs->count; i++) {
        tmxi_run *run = &runs->items[i];
        if (run->building == i) {
            run->building = (uint32_t)buildings->count;
            if (!TMXI_PUSH(*buildings,
                           (tmxi_building){{run->start, run->y, 0, 0}, run->start, 0})) {
                return false;
            }
        } else {
            run->building = runs->items[run->building].building;
        }
        include_run(&buildings->items[run->building], run);
    }
    return true;
}

const tmxi_run *tmxi_run_at(const tmxi_runs *runs, int32_t x, int32_t y) {
    size_t low = 0;
    size_t high = runs->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const tmxi_run *run = &runs->items[middle];
        if (run->y < y || (run->y == y && run->end <= x)) {
            low = middle + 1;
        } else if (run->y > y || run->start > x) {
            high = middle;
        } else {
            return run;
        }
    }
    return NULL;
}
