/* Mending a git conflict that lies only in the id counters and the generated layers. */
#pragma once

#include "tiled/map.h"

/* For a map that has its source and is not parsed yet. If that has conflicts, it moves to zeroed
 * `conflicted`, and the merged text takes its place. */
bool tmxi_resolve(tmxi_map *map, tmxi_source *conflicted, tmxc_error *error);
