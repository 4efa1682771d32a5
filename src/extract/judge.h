/* The last word on a tile, object or shape: `clear` comes before `ignore`, that before `solid`, and
 * that before `chosen`, which is what the filters and the detection made of the tile or object. */
#pragma once

#include "extract/match.h"

/* False if nothing on a layer that is not chosen can be solid or clear. */
bool tmxi_may_overrule(const tmxi_extractor *state, const tmxi_layer *layer);

/* One with shapes is solid if any of those is, and likewise clear. */
bool tmxi_judge(tmxi_extractor *state, const tmxi_thing *thing, const tmxi_decision *chosen,
                tmxi_decision *decision);

bool tmxi_judge_shape(tmxi_extractor *state, const tmxi_thing *part, const tmxi_decision *chosen,
                      tmxi_decision *decision);

/* Whether `ignore` or `clear` leaves a thing out, whatever would choose it. */
bool tmxi_is_dismissed(tmxi_extractor *state, const tmxi_thing *thing, bool *is_dismissed);

/* Notes the rules that give a solid thing its material and its building. */
bool tmxi_explain(tmxi_extractor *state, const tmxi_thing *thing, tmxi_decision *decision);
