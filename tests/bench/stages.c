/* Runs the stages of `export` one by one on a map, and prints each one's name and seconds. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "api/api.h"
#include "tiled/read/read_map.h"

typedef struct {
    double start;
    tmxc_error error;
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

static bool discard(void *user, const char *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

int main(int argc, char **argv) {
    static tmxc_context context;
    static tmxc_map map = {.context = &context};
    static tmxi_job job;
    static stopwatch watch;
    tmxc_error *error = &watch.error;
    watch.start = now();
    lap(&watch, "read", tmxi_source_read(&map.model.source, NULL, argc > 1 ? argv[1] : "", error));
    lap(&watch, "parse",
        tmxi_map_parse(&map.model, error) && tmxi_job_start(&job, &map, NULL, false, error));
    lap(&watch, "decode", tmxi_job_paint(&job));
    lap(&watch, "label", tmxi_job_label(&job));
    lap(&watch, "merge", tmxi_job_shape(&job));
    lap(&watch, "convert", tmxi_job_assemble(&job));
    lap(&watch, "write", tmxc_export_to(&job.colliders->shown, "json", NULL, discard, NULL, NULL));
    return 0;
}
