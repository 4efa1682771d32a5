/* Advice on what is allowed, but is likely a mistake. */
#ifndef TMXI_EXTRACT_HINTS_H
#define TMXI_EXTRACT_HINTS_H

#include "extract/extractor.h"

/* Needs the layers painted and the objects placed. */
bool tmxi_give_hints(tmxi_extractor *state);

#endif
