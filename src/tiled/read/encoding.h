/* Files that are not UTF-8. */
#ifndef TMXI_TILED_READ_ENCODING_H
#define TMXI_TILED_READ_ENCODING_H

#include "tiled/source.h"

#define TMXI_BOM "\xEF\xBB\xBF"

/* Turns UTF-16, and XML that declares Latin-1 or Windows-1252, into UTF-8, and sets `recoded`. Any
 * other declared encoding is accepted only around plain ASCII. */
bool tmxi_recode(tmxi_source *source, tmxc_error *error);

#endif
