/* Runs the stages of `export` one by one on a map, and prints each one's name and seconds. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "api/pipeline.h"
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
    static tmxc_map map;
    static tmxi_pipeline pipeline;
    static stopwatch watch;
    tmxc_error *error = &watch.error;
    tmxc_context *context = tmxc_context_new(error);
    map.model.files = context ? &context->files : NULL;
    watch.start = now();
    lap(&watch, "read",
        context && tmxi_source_read(&map.model.source, NULL, argc > 1 ? argv[1] : "", error));
    lap(&watch, "parse", tmxi_map_parse(&map.model, error));
    lap(&watch, "extract", tmxi_pipeline_extract(&pipeline, &map, NULL, false, error));
    lap(&watch, "geometry", tmxi_pipeline_shape(&pipeline, NULL, error));
    lap(&watch, "convert", tmxi_colliders_make(&pipeline.geometry, &pipeline.colliders));
    lap(&watch, "write",
        tmxc_export_to(&pipeline.colliders.public_data, "json", NULL, discard, NULL, NULL));
    return 0;
}
