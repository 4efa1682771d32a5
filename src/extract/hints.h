/* Advice on what is allowed, but is likely a mistake. */
#ifndef TMXI_EXTRACT_HINTS_H
#define TMXI_EXTRACT_HINTS_H

#include "extract/sources.h"

/* The sources are painted. */
bool tmxi_give_hints(tmxi_scene *scene, const tmxi_sources *sources);

#endif
