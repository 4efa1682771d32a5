/* From the chosen objects to a sheet. */
#ifndef TMXI_SOLID_OBJECTS_H
#define TMXI_SOLID_OBJECTS_H

#include "geometry/sheet.h"
#include "solid/sources.h"

/* Adds a sheet with a building for each, in the map's order, and counts them in `sources`. */
bool tmxi_place_objects(tmxi_scene *scene, tmxi_sources *sources, tmxi_sheets *sheets);

#endif
