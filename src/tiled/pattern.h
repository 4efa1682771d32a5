/* The regular expression of a world's pattern. */
#ifndef TMXI_TILED_PATTERN_H
#define TMXI_TILED_PATTERN_H

#include "base/error.h"

typedef struct tmxi_pattern tmxi_pattern;

/* NULL on failure. The message of a TMXC_ERROR_INPUT error goes on from "the pattern ". */
tmxi_pattern *tmxi_pattern_new(const char *text, tmxc_error *error);
void tmxi_pattern_free(tmxi_pattern *pattern);

/* Whether it matches anywhere in `name`. The message of an error names no file. */
bool tmxi_pattern_match(tmxi_pattern *pattern, const char *name, bool *matches, tmxc_error *error);

#endif
