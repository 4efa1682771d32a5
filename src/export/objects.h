/* The records of objects, in the arrays beside the colliders' lists. */
#pragma once

#include "export/colliders.h"

/* For colliders that were made from this geometry. False when memory is out. */
bool tmxi_colliders_add_objects(const tmxi_geometry *geometry, tmxi_colliders *colliders);
