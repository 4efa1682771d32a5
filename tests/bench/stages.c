/* Runs the stages of `export` one by one on a map, and prints each one's name and seconds. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "api/api.h"
#include "output/formats.h"
#include "solid/paint.h"

typedef struct {
    double start;
    tmxi_error error;
} stopwatch;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void lap(stopwatch *watch, const char *stage, bool ok) {
    if (!ok) {
        fprintf(stderr, "%s failed: %s\n", stage, watch->error.message);
        exit(1);
    }
    printf("%s %f\n", stage, now() - watch->start);
    watch->start = now();
}

int main(int argc, char **argv) {
    static tmxi_map map;
    static tmxi_job job;
    static tmxi_colliders colliders;
    static tmxi_table tiles;
    static tmxi_buffer out;
    stopwatch watch = {.start = now()};
    tmxi_error *error = &watch.error;
    lap(&watch, "read", tmxi_source_read(&map.source, argc > 1 ? argv[1] : "", error));
    lap(&watch, "parse",
        tmxi_map_parse(&map, error) && tmxi_config_load(&job.config, &map, NULL, NULL, error) &&
            tmxi_sources_choose(&map, &job.config, false, &job.sources, error));
    lap(&watch, "decode", tmxi_paint_sources(&map, &job.sources, &colliders.sheets, &tiles, error));
    tmxi_sheet *sheet = colliders.sheets.items;
    lap(&watch, "label",
        tmxi_grid_runs(&sheet->grid, &sheet->runs) &&
            tmxi_label(&sheet->runs, false, &sheet->buildings));
    lap(&watch, "merge",
        tmxi_merge(&sheet->runs, sheet->buildings.count, TMXI_MERGE_HORIZONTAL, &sheet->boxes));
    colliders.shown = (tmxc_colliders){"orthogonal",    map.width, map.height,    map.tile_width,
                                       map.tile_height, false,     map.tile_width};
    colliders.shown.source = "the benchmark";
    lap(&watch, "convert", tmxi_colliders_assemble(&colliders));
    tmxi_write_json(&colliders.shown, &out);
    lap(&watch, "write", !out.failed);
    return 0;
}
