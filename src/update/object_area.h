/* The place and form of an object of the generated layer, and the area that it shares with another.
 */
#pragma once

#include "update/change.h"

/* False for an object that the program cannot have written: a tile, a turned one, or an instance.
 */
bool tmxi_is_plain(const tmxi_object *object);

tmxi_object_geometry tmxi_geometry_of(const tmxi_object *object);

tmxi_bounds tmxi_object_bounds(const tmxi_object_geometry *figure);

/* A line has an area only if it ends where it begins. */
double tmxi_object_area(const tmxi_object_geometry *figure);

/* False when memory is out. */
bool tmxi_common_area(const tmxi_object_geometry *one, const tmxi_object_geometry *other,
                      double *area);
