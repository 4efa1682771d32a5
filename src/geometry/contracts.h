/* What solids and geometry promise to the stages after them. Test builds assert it. */
#pragma once

#include "geometry/geometry.h"

/* Cells are in reading order and add up, and every index of a building or material is valid. */
bool tmxi_solids_are_valid(const tmxi_solids *solids);

/* Every collider has a size or as many points as Box2D needs, and a material of the list. */
bool tmxi_geometry_is_valid(const tmxi_geometry *geometry);
