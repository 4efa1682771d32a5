/* Stands in for png_file.c in a build without libpng. */
#include "base/png_file.h"

#define REMEDY "this build has no libpng; install libpng-dev, and build again"

bool tmxi_png_read(const tmxi_vfs *vfs, const char *path, tmxi_colour clear, tmxi_canvas *canvas,
                   tmxc_error *error) {
    (void)vfs, (void)clear, (void)canvas;
    return TMXI_FAIL(error, TMXI_LIBRARY_MISSING, path, "" REMEDY);
}

bool tmxi_png_write(const tmxi_canvas *canvas, tmxi_buffer *out, tmxc_error *error) {
    (void)canvas, (void)out;
    return TMXI_FAIL(error, TMXI_LIBRARY_MISSING, "tmxcollider",
                     " cannot make a PNG file: " REMEDY);
}
