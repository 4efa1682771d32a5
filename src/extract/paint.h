/* From the chosen tile layers to solids. */
#ifndef TMXI_EXTRACT_PAINT_H
#define TMXI_EXTRACT_PAINT_H

#include "extract/extractor.h"

/* Adds their solid cells and tile shapes to the cell layers of their offsets, and notes each
 * layer's solid tiles among the sources. */
bool tmxi_paint_layers(tmxi_extractor *extractor);

#endif
