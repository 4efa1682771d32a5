/* The three-way merge of the parts that `update` writes: by objects and properties, not lines. */
#pragma once

#include "update/sides.h"

/* Writes a part of any side as it is after the merge: the higher counter, or the layer with all
 * that designers did to it. An update has to follow. Both ours and theirs must have the layer. If
 * the base has not, what one side lacks counts as added by the other. If the sides contradict each
 * other, the error is a merge-conflict without a line. */
bool tmxi_merge_part(const tmxi_sides *sides, const tmxi_part *part, tmxi_buffer *out,
                     tmxc_error *error);
