/* From the chosen objects to a cell layer. */
#ifndef TMXI_EXTRACT_OBJECTS_H
#define TMXI_EXTRACT_OBJECTS_H

#include "extract/sources.h"
#include "geometry/cell_layer.h"

/* Adds a cell layer with a building for each, in the map's order, and counts them in `sources`. */
bool tmxi_place_objects(tmxi_scene *scene, tmxi_sources *sources, tmxi_cell_layers *cell_layers);

#endif
