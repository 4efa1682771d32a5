/* What the drivers of Box2D 2.4 and v3 share. tests/command/loaders.py describes them. */
#ifndef DRIVER_H
#define DRIVER_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef TMXCOLLIDER_FROM_LIBRARY
#include "tmxcollider.h"

/* From a map. */
static inline const tmxc_colliders *open_level(const char *path, const tmxc_colliders **objects) {
    tmxc_context *context = tmxc_context_new(NULL);
    tmxc_map *map = context ? tmxc_map_load(context, path, NULL, NULL) : NULL;
    const tmxc_colliders *level = map ? tmxc_build(map, NULL, NULL) : NULL;
    tmxc_map_free(map);
    tmxc_context_free(context);
    return *objects = level;
}
#else
#include <dlfcn.h>

#include "sample.h"

/* From a header that was compiled into a shared library, with `level` pointing at it, and `objects`
 * at any object data. */
static inline const tmxcollider_level *open_level(const char *path,
                                                  const tmxcollider_objects **objects) {
    void *library = dlopen(path, RTLD_NOW);
    void *level = library ? dlsym(library, "level") : NULL;
    void *data = library ? dlsym(library, "objects") : NULL;
    *objects = data ? *(const tmxcollider_objects *const *)data : NULL;
    return level ? *(const tmxcollider_level *const *)level : NULL;
}
#endif

static inline float offset_in(const char *variable) {
    const char *text = getenv(variable);
    return text ? strtof(text, NULL) : 0;
}

/* The end of a shape's line. */
#define PRINT_HIT(hit, object)                                                                     \
    printf("\t%d %d %d %d\t%d\n", (hit).cells.x, (hit).cells.y, (hit).cells.width,                 \
           (hit).cells.height, (object) ? (object)->id : 0)

typedef struct {
    float x, y, size, vx, vy, friction;
    int is_round, is_driven, steps;
    uint64_t category, mask;
} mover;

static inline bool read_mover(mover *wanted) {
    return scanf("%f %f %f %d %f %f %f %d %" SCNu64 " %" SCNu64 " %d", &wanted->x, &wanted->y,
                 &wanted->size, &wanted->is_round, &wanted->vx, &wanted->vy, &wanted->friction,
                 &wanted->is_driven, &wanted->category, &wanted->mask, &wanted->steps) == 11;
}

#endif
