/* Where a designer's work goes when its generated object matches no collider any more. */
#pragma once

#include "update/ownership.h"

/* Pairs each such object with the new target that takes most of its area, if one does, as
 * tmxi_match would, and marks that as its heir. Objects for which `originals` is not 0 are passed
 * over. False when memory is out. */
bool tmxi_find_heirs(const tmxi_layer *layer, const tmxi_ownership *ours, const size_t *originals,
                     tmxi_target_objects *targets, bool *matched);
