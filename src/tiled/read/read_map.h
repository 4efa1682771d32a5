/* Reading a map, with the checks that can come only after the parse. */
#pragma once

#include "tiled/map.h"

/* Parses map->source, a TMX or TMJ file, into the rest of the map. */
bool tmxi_map_parse(tmxi_map *map, tmxc_error *error);
