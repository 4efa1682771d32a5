/* The scanners' algorithm, in terms of a few primitives. scan.c instantiates it for each
 * instruction set. Each mask has a bit for each byte, or each gid, of the block. */
#pragma once

#include "base/text.h"
#include "tiled/cells/scan.h"
#include "tiled/map.h"

typedef struct {
    uint64_t (*find_byte)(const char *text, char byte);
    uint64_t (*find_digits)(const char *text);
    uint64_t (*find_gid)(const unsigned char *bytes, uint32_t gid);
    /* Parallel bit extract, like x86's PEXT. `bits` must be a subset of `places`. */
    uint64_t (*gather)(uint64_t bits, uint64_t places);
} tmxi_comparisons;

TMXI_INLINE static bool tmxi_are_blank(tmxi_comparisons with, const char *text, uint64_t bytes) {
    bytes &= bytes ? ~with.find_byte(text, ' ') : 0;
    while (bytes && tmxi_is_space(text[tmxi_lowest_bit(bytes)])) {
        bytes &= bytes - 1;
    }
    return !bytes;
}

/* The value of `count` digits. Up to eight are added up in pairs, side by side in one word. */
TMXI_INLINE static uint64_t tmxi_digits_value(const char *text, unsigned count) {
    unsigned first = count < 8 ? count : 8;
    uint64_t value = (tmxi_load64(text) & 0x0F0F0F0F0F0F0F0FU) << 8 * (8 - first);
    value = (value * 10 + (value >> 8)) & 0x00FF00FF00FF00FFU;
    value = (value * 100 + (value >> 16)) & 0x0000FFFF0000FFFFU;
    value = (value * 10000 + (value >> 32)) & UINT32_MAX;
    for (unsigned i = first; i < count; i++) {
        value = value * 10 + (uint64_t)(text[i] - '0');
    }
    return value;
}

TMXI_INLINE static size_t tmxi_scan_numbers(tmxi_comparisons with, const char *text,
                                            tmxi_cell_block *block) {
    enum { MOST_DIGITS = 10 };
    uint64_t commas = with.find_byte(text, ',');
    if (!commas) {
        return 0;
    }
    unsigned size = tmxi_highest_bit(commas) + 1;
    uint64_t digits = with.find_digits(text) & tmxi_low_bits(size);
    uint64_t starts = digits & ~(digits << 1);
    uint64_t ends = digits & ~(digits >> 1);
    /* If starts and commas alternate, this sets the bits from each start up to its comma. */
    uint64_t fields = commas - starts;
    if ((fields << 1 & ~fields) != commas ||
        !tmxi_are_blank(with, text, tmxi_low_bits(size) & ~(digits | commas))) {
        return 0;
    }
    uint32_t count = 0;
    for (uint64_t left = starts & ~(with.find_byte(text, '0') & ends); left;) {
        unsigned start = tmxi_lowest_bit(left);
        unsigned last = tmxi_lowest_bit(ends >> start);
        uint64_t gid = tmxi_digits_value(text + start, last + 1);
        if (last >= MOST_DIGITS || gid > UINT32_MAX) {
            return 0;
        }
        /* Neighbouring tiles differ most in their last digits, so those are compared first. */
        uint64_t alike = left & (ends & with.find_byte(text, text[start + last])) >> last;
        for (unsigned i = 0; i < last && (alike & (alike - 1)); i++) {
            alike &= with.find_byte(text, text[start + i]) >> i;
        }
        left &= ~alike;
        block->masks[count] =
            (tmxi_gid_mask){.cells = with.gather(alike, starts), .gid = (uint32_t)gid};
        count += (gid & TMXI_GID_MASK) != 0;
    }
    block->gid_mask_count = count;
    block->cell_count = tmxi_count_bits(commas);
    return size;
}

TMXI_INLINE static void tmxi_scan_gids(tmxi_comparisons with, const unsigned char *bytes,
                                       uint32_t cell_count, tmxi_cell_block *block) {
    uint32_t count = 0;
    for (uint64_t left = tmxi_low_bits(cell_count) & ~with.find_gid(bytes, 0); left;) {
        uint32_t gid = tmxi_load32(bytes + sizeof gid * tmxi_lowest_bit(left));
        uint64_t alike = left & with.find_gid(bytes, gid);
        left &= ~alike;
        block->masks[count] = (tmxi_gid_mask){.cells = alike, .gid = gid};
        count += (gid & TMXI_GID_MASK) != 0;
    }
    block->gid_mask_count = count;
    block->cell_count = cell_count;
}
