/* Which objects the map's properties refer to. */
#pragma once

#include "tiled/map.h"

/* Fills `referred`: for each such object id, the offset of a property that names it. */
bool tmxi_find_references(const tmxi_map *map, const char *project_path, tmxi_table *referred,
                          tmxc_error *error);
