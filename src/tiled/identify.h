/* Telling Tiled's files from others, so that no output replaces one. */
#ifndef TMXI_TILED_IDENTIFY_H
#define TMXI_TILED_IDENTIFY_H

#include "base/error.h"

typedef enum {
    TMXI_NOT_TILED, /* Or missing. */
    TMXI_TILED_MAP,
    TMXI_TILED_OTHER /* A tileset, template, world or project. */
} tmxi_tiled_kind;

/* Looks at the content, and knows a cut-off or conflicted file too. */
bool tmxi_identify(const char *path, tmxi_tiled_kind *kind, tmxi_error *error);

#endif
