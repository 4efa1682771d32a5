/* Makes runs of single cells that come in any order. It is fastest if each row's cells come from
 * left to right, however the rows take turns. */
#pragma once

#include "geometry/grid/runs.h"

enum { TMXI_GATHERED_ROWS = 4096 };

/* Zero is empty. Release it with free(gatherer.runs.items). */
typedef struct {
    tmxi_runs runs;
    uint32_t latest[TMXI_GATHERED_ROWS]; /* By row, wrapping around: the run that may go on. */
} tmxi_gatherer;

/* Adds a cell with the building and material of `model`. */
static inline bool tmxi_gather(tmxi_gatherer *gatherer, int32_t x, int32_t y,
                               const tmxi_run *model) {
    uint32_t *latest = &gatherer->latest[(uint32_t)y % TMXI_GATHERED_ROWS];
    tmxi_run *run = gatherer->runs.count ? &gatherer->runs.items[*latest] : NULL;
    if (run && run->y == y && run->end == x && run->material == model->material) {
        run->end++;
        return true;
    }
    *latest = (uint32_t)gatherer->runs.count;
    return TMXI_PUSH(gatherer->runs, (tmxi_run){y, x, x + 1, model->building, model->material});
}

/* Makes the runs maximal, and sorts them by material and then in reading order. */
bool tmxi_gather_finish(tmxi_gatherer *gatherer);
