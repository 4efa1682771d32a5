#include "geometry/grid/gather.h"

static uint64_t material_key(const void *run) {
    return ((const tmxi_run *)run)->material;
}

bool tmxi_gather_finish(tmxi_gatherer *gatherer) {
    tmxi_runs *runs = &gatherer->runs;
    if (!TMXI_SORT(*runs, tmxi_run_key) || !TMXI_SORT(*runs, material_key)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < runs->count; i++) {
        tmxi_run run = runs->items[i];
        tmxi_run *last = &runs->items[kept ? kept - 1 : 0];
        if (kept && last->material == run.material && last->y == run.y && last->end >= run.start) {
            last->end = run.end > last->end ? run.end : last->end;
        } else {
            runs->items[kept++] = run;
        }
    }
    runs->count = kept;
    return true;
}
