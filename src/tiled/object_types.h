/* The object types file, in which Tiled kept the defaults of objects and tiles until version 1.9.
 */
#pragma once

#include <cJSON.h>

#include "tiled/source.h"

/* Reads the file, be it XML or JSON, in the layout of JSON: a list of types, each with a "name" and
 * "properties". *types is for cJSON_Delete in any case. */
bool tmxi_object_types_read(const tmxi_vfs *vfs, const char *path, cJSON **types,
                            tmxc_error *error);
