/* A Tiled world: the maps that it lists, and those beside it that its patterns match. */
#pragma once

#include "base/vfs.h"

typedef struct {
    TMXI_ARRAY(const char *) maps; /* Their paths: the listed ones, then each pattern's by name. */
    /* For each. A place that is not given in numbers is NaN: only stitching minds that. */
    TMXI_ARRAY(tmxc_placed_map) places;
    tmxi_arena arena;
} tmxi_world;

/* Fills a zeroed world, which needs tmxi_world_free in any case. */
bool tmxi_world_read(tmxi_world *world, const tmxi_vfs *vfs, const char *path, tmxc_error *error);
void tmxi_world_free(tmxi_world *world);
