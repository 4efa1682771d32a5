/* Which objects the map's properties refer to. */
#ifndef TMXI_UPDATE_REFERENCES_H
#define TMXI_UPDATE_REFERENCES_H

#include "base/table.h"
#include "tiled/map.h"

/* Fills `referred`: for each such object id, the offset of a property that names it. */
bool tmxi_find_references(const tmxi_map *map, tmxi_table *referred, tmxc_error *error);

#endif
