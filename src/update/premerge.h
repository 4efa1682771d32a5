/* Keeping the parts that `update` writes out of a merge by lines, which can move a designer's
 * property to another object that looks alike. */
#pragma once

#include "update/sides.h"

/* Writes one side's map, with those parts as they are after the merge. */
bool tmxi_premerge(const tmxi_sides *sides, tmxi_side side, tmxi_buffer *out, tmxc_error *error);
