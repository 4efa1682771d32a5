/* Turns cell data into bit masks, a block at a time, with the best SIMD that is available. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { TMXI_BLOCK = 64, TMXI_TEXT_REACH = TMXI_BLOCK + 8 };

/* The cells of a block that hold one gid, with its flags: a bit for each, the first lowest. */
typedef struct {
    uint64_t cells;
    uint32_t gid;
} tmxi_gid_mask;

/* Up to TMXI_BLOCK cells in a row. Those in no gid mask are empty. */
typedef struct {
    uint32_t cell_count, gid_mask_count;
    tmxi_gid_mask masks[TMXI_BLOCK]; /* In the order of their first cells. */
} tmxi_cell_block;

/* All scanners give the same blocks. */
typedef struct {
    const char *name;
    /* Parses TMXI_BLOCK bytes of text up to their last comma, and returns how many it consumed.
     * Returns 0 unless they are only 32-bit numbers, each with its comma, and white space.
     * TMXI_TEXT_REACH bytes must be readable. */
    size_t (*numbers)(const char *text, tmxi_cell_block *block);
    /* Parses 1 to TMXI_BLOCK little-endian gids. TMXI_BLOCK gids must be readable in any case. */
    void (*gids)(const unsigned char *bytes, uint32_t count, tmxi_cell_block *block);
} tmxi_scanner;

/* Lists the scanners that this processor can run, fastest first and portable last; then NULL. */
const tmxi_scanner *tmxi_scanner_at(size_t index);
