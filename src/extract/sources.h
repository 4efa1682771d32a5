/* Which layers are solid: those that the settings choose, or else those that are detected. */
#ifndef TMXI_EXTRACT_SOURCES_H
#define TMXI_EXTRACT_SOURCES_H

#include "extract/extractor.h"

/* Lists the map's layers among the extractor's sources, and gives the solid ones their `why`. */
bool tmxi_choose_sources(tmxi_extractor *state);

#endif
