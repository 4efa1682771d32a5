/* The records of objects, for the setting object-data. Without that, these calls add nothing. */
#pragma once

#include "extract/match.h"

/* Whether a chosen object gets a record in place of a shape. */
bool tmxi_is_point(const tmxi_extractor *state, const tmxi_thing *thing);

/* Adds an object's record to the solids, and sets *made to it. Where that is NULL, it is a point.
 */
bool tmxi_add_record(tmxi_extractor *state, const tmxi_thing *thing, const tmxi_record **made);

/* Adds those of the extractor's `edits`, in their order. */
bool tmxi_record_edits(tmxi_extractor *state);
