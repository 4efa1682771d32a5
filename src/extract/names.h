/* The names that a term of a selector could find in a map and its tilesets. */
#pragma once

#include "extract/extractor.h"

/* Sets *names to all classes, names, properties or terrains. The extractor keeps the list. */
bool tmxi_list_names(tmxi_extractor *state, tmxi_term_kind kind, const tmxi_dictionary **names);

/* Whether a pattern matches any of them. */
bool tmxi_has_name(const tmxi_dictionary *names, const char *pattern, bool ignores_case);
