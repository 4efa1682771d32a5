/* The image files that a map shows. */
#pragma once

#include "tiled/files.h"

/* Tells the path of each image of its tilesets and image layers. A tileset that cannot be read is
 * passed over. False when memory is out. */
bool tmxi_list_images(const tmxi_map *map, void (*found)(void *user, const char *path), void *user);
