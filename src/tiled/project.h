/* The Tiled project of a map, which holds the definitions of classes and names a folder of
 * extensions. */
#pragma once

#include <cJSON.h>

#include "tiled/map.h"

/* Zero is none. */
typedef struct {
    cJSON *tree;
    char *path;
} tmxi_project;

/* Reads the project that the map's caller named, else `configured` unless that is NULL, else the
 * nearest above the map, if there is one. It needs freeing in any case. */
bool tmxi_project_read(const tmxi_map *map, const char *configured, tmxi_project *project,
                       tmxc_error *error);
void tmxi_project_free(tmxi_project *project);

/* Writes the path of a project's extensions folder. `path` is the project, or a folder in it. */
bool tmxi_project_extensions(const char *path, tmxi_buffer *folder, tmxc_error *error);

/* The definition of a member of a class, or NULL. `project` may be NULL. */
const cJSON *tmxi_project_member(const cJSON *project, const char *class_name, const char *member);
