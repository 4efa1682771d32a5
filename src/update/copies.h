/* Telling a designer's copy of a generated object from one whose cells were erased. */
#pragma once

#include "update/targets.h"

/* For each generated object that tmxi_match has left over and that is a copy, sets `originals` to
 * the index of the object that it copies, plus 1. False when memory is out. */
bool tmxi_find_copies(const tmxi_layer *layer, const tmxi_layout *layout,
                      const tmxi_target_objects *targets, const bool *matched, size_t *originals);
