/* Adler-32 is the sum of the bytes, and the sum of its running totals. With the bytes laid out in
 * rows, both are kept for each column, in loops that compilers turn into vector instructions. */
#include "tiled/cells/adler.h"

#include <zlib.h>

enum { MODULUS = 65521, COLUMNS = 32, ROWS = 16, PAGES = 64 };

/* A page's sums fit in 16 bits, and those of PAGES pages in 32. */
enum { PAGE_SIZE = COLUMNS * ROWS, BOOK_SIZE = PAGE_SIZE * PAGES };

static uint32_t add_pages(uint32_t before, const unsigned char *bytes, size_t size) {
    uint32_t sums[COLUMNS] = {0};
    uint32_t totals[COLUMNS] = {0};
    for (const unsigned char *end = bytes + size; bytes < end; bytes += PAGE_SIZE) {
        uint16_t sum[COLUMNS] = {0};
        uint16_t total[COLUMNS] = {0};
        for (const unsigned char *row = bytes; row < bytes + PAGE_SIZE; row += COLUMNS) {
            for (size_t column = 0; column < COLUMNS; column++) {
                sum[column] = (uint16_t)(sum[column] + row[column]);
                total[column] = (uint16_t)(total[column] + sum[column]);
            }
        }
        for (size_t column = 0; column < COLUMNS; column++) {
            totals[column] += sums[column] * ROWS + total[column];
            sums[column] += sum[column];
        }
    }
    uint64_t sum = before & 0xFFFF;
    uint64_t total = (before >> 16) + sum * size;
    for (uint64_t column = 0; column < COLUMNS; column++) {
        sum += sums[column];
        total += (uint64_t)totals[column] * COLUMNS - sums[column] * column;
    }
    return (uint32_t)(total % MODULUS << 16 | sum % MODULUS);
}

uint32_t tmxi_adler(uint32_t before, const unsigned char *bytes, size_t size) {
    for (size_t part = 0; size >= PAGE_SIZE; bytes += part, size -= part) {
        part = size < BOOK_SIZE ? size - size % PAGE_SIZE : BOOK_SIZE;
        before = add_pages(before, bytes, part);
    }
    return size ? (uint32_t)adler32(before, bytes, (uInt)size) : before;
}
