/* The key `sides` of a material's rule, which leaves only some edges of a cell or rectangle. */
#pragma once

#include "extract/match.h"

/* Sets *sides to those of a thing, with a bit for each tmxi_direction; or to 0 if it is whole. */
bool tmxi_find_sides(tmxi_extractor *state, const tmxi_thing *thing, unsigned *sides);

/* Adds a line for each of those sides of cell 0,0. `drawn` has only a material and an owner. */
bool tmxi_add_cell_sides(tmxi_extractor *state, unsigned sides, const tmxi_affine *flips,
                         tmxi_drawn_shape drawn, tmxi_shapes *shapes);

/* Like tmxi_add_drawn_shape, but a rectangle of a thing that has sides gives a line for each. */
bool tmxi_add_shape_or_sides(tmxi_extractor *state, const tmxi_thing *thing,
                             const tmxi_drawn_shape *drawn, tmxi_shapes *shapes);
