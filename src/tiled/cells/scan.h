/* Turns cell data into bits, a block at a time, with the best instructions that the processor has.
 */
#ifndef TMXI_TILED_CELLS_SCAN_H
#define TMXI_TILED_CELLS_SCAN_H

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
    /* Reads TMXI_BLOCK bytes of text up to their last comma, and gives how many that is. It gives 0
     * unless they are just 32-bit numbers, each with its comma, and blank space. It looks at
     * TMXI_TEXT_REACH bytes. */
    size_t (*numbers)(const char *text, tmxi_cell_block *block);
    /* Reads `count` little-endian gids, from 1 to TMXI_BLOCK. It looks at TMXI_BLOCK of them. */
    void (*gids)(const unsigned char *bytes, uint32_t count, tmxi_cell_block *block);
} tmxi_scanner;

/* Those that this processor can run, the fastest first and the portable one last; then NULL. */
const tmxi_scanner *tmxi_scanner_at(size_t index);

#endif
