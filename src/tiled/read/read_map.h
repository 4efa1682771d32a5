/* Reading a map, with the checks that can come only after the parse. */
#ifndef TMXI_TILED_READ_READ_MAP_H
#define TMXI_TILED_READ_READ_MAP_H

#include "tiled/map.h"

/* Parses map->source, a TMX or TMJ file, into the rest of the map. */
bool tmxi_map_parse(tmxi_map *map, tmxc_error *error);

#endif
