/* Numbers to text and back, the same in every locale. */
#ifndef TMXI_BASE_NUMBER_H
#define TMXI_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TMXI_NUMBER_SIZE = 40 };

/* Each writes at most TMXI_NUMBER_SIZE bytes, no NUL, and gives the count. A finite number is
 * written in the fewest digits that read back as the same double; -0 is written as 0. */
size_t tmxi_integer_write(char *out, int64_t value);
size_t tmxi_number_write(char *out, double value);

/* Reads a finite decimal number that fills the text, but for spaces around it. */
bool tmxi_number_read(const char *text, size_t size, double *value);

bool tmxi_number_is_whole(double value, double least, double most);
bool tmxi_number_read_whole(const char *text, size_t size, double least, double most,
                            double *value);

/* Rounds to significant digits, halves away from zero, as Qt does when Tiled saves. */
double tmxi_number_round(double value, int digits);

/* Drops the noise that a sum of decimal fractions leaves: 0.1 + 0.2 becomes 0.3. */
double tmxi_number_tidy(double value);

#endif
