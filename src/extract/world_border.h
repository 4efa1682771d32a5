/* The border of a map is a wall only where no other map of the world lies. */
#pragma once

#include "extract/stitch.h"

/* Takes from the parts' solids each cell of a border whose centre is in another finite map. */
bool tmxi_open_borders(const tmxi_map *world, const tmxi_part *parts, size_t count,
                       tmxc_error *error);
