/* The checksum at the end of zlib data. zlib's own takes a byte at a time, which is a quarter of
 * the time that it needs to inflate a map. */
#ifndef TMXI_TILED_CELLS_ADLER_H
#define TMXI_TILED_CELLS_ADLER_H

#include <stddef.h>
#include <stdint.h>

enum { TMXI_ADLER_OF_NOTHING = 1 };

/* Gives what zlib's adler32 does. */
uint32_t tmxi_adler(uint32_t before, const unsigned char *bytes, size_t size);

#endif
