/* From the source layers to cell layers. */
#ifndef TMXI_EXTRACT_PAINT_H
#define TMXI_EXTRACT_PAINT_H

#include "extract/sources.h"
#include "geometry/cell_layer.h"

/* Adds the solid cells of the tile layers, and the shapes that they place, to the cell layers of
 * their offsets, and normalizes those. Notes each layer's solid tiles in `sources`. */
bool tmxi_paint_sources(tmxi_scene *scene, tmxi_sources *sources, tmxi_cell_layers *cell_layers);

#endif
