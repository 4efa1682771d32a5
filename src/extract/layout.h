/* A map's grid, in geometry's terms. */
#ifndef TMXI_EXTRACT_LAYOUT_H
#define TMXI_EXTRACT_LAYOUT_H

#include "geometry/solids.h"
#include "tiled/map.h"

/* Fails for an unknown orientation, and for a grid whose cells have no area. */
bool tmxi_layout_of(const tmxi_map *map, tmxi_layout *layout, tmxc_error *error);

#endif
