/* Object ids that both branches of a merge handed out. */
#pragma once

#include "tiled/map.h"

/* Warns of those that an update cannot put right: of two designers' objects, or of two generated
 * ones if a property refers to the id. */
bool tmxi_warn_of_shared_ids(const tmxi_map *map, tmxc_error *error);
