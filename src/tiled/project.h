/* The Tiled project of a map, which holds the definitions of classes and names a folder of
 * extensions. */
#pragma once

#include <cJSON.h>

#include "tiled/map.h"

/* Reads the project that the caller named, else the nearest above the map. *project is for
 * cJSON_Delete, and NULL if there is none. */
bool tmxi_project_read(const tmxi_map *map, cJSON **project, tmxc_error *error);

/* Writes the path of a project's extensions folder. `path` is the project, or a folder in it. */
bool tmxi_project_extensions(const char *path, tmxi_buffer *folder, tmxc_error *error);

/* The definition of a member of a class, or NULL. `project` may be NULL. */
const cJSON *tmxi_project_member(const cJSON *project, const char *class_name, const char *member);
