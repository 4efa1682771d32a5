/* From the chosen objects to solids. */
#ifndef TMXI_EXTRACT_OBJECTS_H
#define TMXI_EXTRACT_OBJECTS_H

#include "extract/extractor.h"

/* Adds a layer with a building for each object, in the map's order, and lists them as sources. */
bool tmxi_place_objects(tmxi_extractor *state);

#endif
