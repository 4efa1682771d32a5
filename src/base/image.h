/* The size of an image, from its header. */
#pragma once

#include "base/vfs.h"

/* Sets the size of a PNG, JPEG, GIF or BMP file. If the file is missing or of another format, both
 * values stay as they are. False only when out of memory. */
bool tmxi_image_measure(const tmxi_vfs *vfs, const char *path, int32_t *width, int32_t *height);
