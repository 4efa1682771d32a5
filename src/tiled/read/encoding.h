/* Converting files that are not UTF-8. */
#pragma once

#include "tiled/source.h"

#define TMXI_BOM "\xEF\xBB\xBF"

/* Converts UTF-16, UTF-32 and XML that declares another encoding to UTF-8, and sets `recoded` or
 * `ascii_only`. On failure the bytes stay as they were. */
bool tmxi_recode(tmxi_source *source, tmxc_error *error);
