/* From the source layers to sheets. */
#ifndef TMXI_SOLID_PAINT_H
#define TMXI_SOLID_PAINT_H

#include "geometry/sheet.h"
#include "solid/sources.h"

/* Adds the solid cells of the tile layers, and the pieces that they place, to the sheets of their
 * offsets, and settles those. Notes each layer's solid tiles in `sources`. */
bool tmxi_paint_sources(tmxi_scene *scene, tmxi_sources *sources, tmxi_sheets *sheets);

#endif
