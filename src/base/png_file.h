/* PNG files, through libpng. In a build without it both calls fail, and say what to install. */
#pragma once

#include "base/canvas.h"
#include "base/vfs.h"

/* Like Tiled, it takes the levels as they are stored, whatever gamma the file names. Pixels of the
 * colour `clear` become transparent. */
bool tmxi_png_read(const tmxi_vfs *vfs, const char *path, tmxi_colour clear, tmxi_canvas *canvas,
                   tmxc_error *error);

bool tmxi_png_write(const tmxi_canvas *canvas, tmxi_buffer *out, tmxc_error *error);
