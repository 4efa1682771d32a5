/* A map's grid, in geometry's terms. */
#ifndef TMXI_EXTRACT_LAYOUT_H
#define TMXI_EXTRACT_LAYOUT_H

#include "geometry/grid/lattice.h"
#include "tiled/map.h"

typedef struct {
    const char *orientation;
    tmxi_lattice lattice;
    tmxi_point anchor; /* Where Tiled puts the bottom-left corner of the image in cell 0,0. */
    double bottom;     /* The map's lowest edge on screen; 0 if it is infinite. */
} tmxi_layout;

/* Fails for a grid whose cells have no area. */
bool tmxi_layout_of(const tmxi_map *map, tmxi_layout *layout, tmxc_error *error);

#endif
