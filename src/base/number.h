/* Numbers to text and back, the same in every locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/compiler.h"

/* Parses a finite decimal number. Only white space may surround it. */
bool tmxi_number_read(const char *text, size_t size, double *value);

static inline bool tmxi_number_is_whole(double value, double least, double most) {
    return value >= least && value <= most && (double)(int64_t)value == value;
}

bool tmxi_number_read_whole(const char *text, size_t size, double least, double most,
                            double *value);

/* Rounds to significant digits, halves away from zero, as Qt does when Tiled saves. */
double tmxi_number_round(double value, int digits);

/* Removes the rounding error of a sum of decimal fractions: 0.1 + 0.2 becomes 0.3. */
double tmxi_number_tidy(double value);

/* ---- Writing: call tmxi_integer_write or tmxi_number_write. Each needs TMXI_NUMBER_SIZE bytes,
 * adds a NUL and returns the length. A finite number gets the fewest digits that read back as the
 * same double, and -0 becomes 0. Small integers and halves, which are nearly all of a collider
 * file, take an inline fast path. ---- */

enum { TMXI_NUMBER_SIZE = 40, TMXI_SHORT_NUMBERS = 100000000 };

size_t tmxi_any_integer_write(char *out, int64_t value);
size_t tmxi_any_number_write(char *out, double value);

/* For values below TMXI_SHORT_NUMBERS. It computes all eight digits in one word (SWAR). */
static inline size_t tmxi_short_number_write(char *out, uint32_t value) {
    uint64_t digits = value;
    unsigned count = 4;
    if (value >= 10000) {
        digits = value / 10000 | (uint64_t)(value % 10000) << 32;
        count = 8;
    }
    uint64_t upper = digits * 10486 >> 20 & 0x0000007F0000007FU;
    digits = upper | (digits - upper * 100) << 16;
    upper = digits * 103 >> 10 & 0x000F000F000F000FU;
    digits = upper | (digits - upper * 10) << 8;
    unsigned zeros = tmxi_lowest_bit(digits | (uint64_t)1 << 8 * (count - 1)) / 8;
    tmxi_store64(out, (digits | 0x3030303030303030U) >> 8 * zeros);
    out[count - zeros] = '\0';
    return count - zeros;
}

static inline size_t tmxi_integer_write(char *out, int64_t value) {
    return value >= 0 && value < TMXI_SHORT_NUMBERS ? tmxi_short_number_write(out, (uint32_t)value)
                                                    : tmxi_any_integer_write(out, value);
}

static inline size_t tmxi_number_write(char *out, double value) {
    if (!tmxi_number_is_whole(value * 2, 0, TMXI_SHORT_NUMBERS)) {
        return tmxi_any_number_write(out, value);
    }
    uint32_t halves = (uint32_t)(value * 2);
    size_t size = tmxi_short_number_write(out, halves / 2);
    out[size] = '.';
    out[size + 1] = '5';
    size += (size_t)(halves % 2) * 2;
    out[size] = '\0';
    return size;
}
