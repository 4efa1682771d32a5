/* A whole number below 2^53 and a power of ten up to 10^22 are both exact doubles, so one multiply
 * or divide converts between them with correct rounding. Nearly every number in a map goes that
 * way. The rest go through the C library, in forms that have no decimal point to localise. */
#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { EXACT_DIGITS = 15, LARGEST_POWER = 22, KEPT_DIGITS = 60, LARGEST_EXPONENT = 100000 };

static const double powers_of_ten[LARGEST_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* The magnitude digits * 10^exponent. */
typedef struct {
    char digits[KEPT_DIGITS + TMXI_NUMBER_SIZE];
    int count;
    int exponent;
} decimal;

size_t tmxi_integer_write(char *out, int64_t value) {
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    size_t size = value < 0 ? 2 : 1;
    for (uint64_t bound = 10; bound <= rest; bound *= 10) {
        size++;
    }
    out[0] = '-';
    char *digit = out + size;
    do {
        *--digit = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    return size;
}

static double decimal_value(decimal *number) {
    if (number->count <= EXACT_DIGITS && abs(number->exponent) <= LARGEST_POWER) {
        int64_t whole = 0;
        for (int i = 0; i < number->count; i++) {
            whole = whole * 10 + (number->digits[i] - '0');
        }
        return number->exponent < 0 ? (double)whole / powers_of_ten[-number->exponent]
                                    : (double)whole * powers_of_ten[number->exponent];
    }
    char *end = number->digits + number->count;
    *end++ = 'e';
    end[tmxi_integer_write(end, number->exponent)] = '\0';
    return strtod(number->digits, NULL);
}

static void decimal_from(decimal *number, double magnitude, int digits) {
    char text[KEPT_DIGITS + TMXI_NUMBER_SIZE];
    snprintf(text, sizeof text, "%.*e", digits - 1, magnitude);
    const char *at = text;
    for (number->count = 0; *at && *at != 'e'; at++) {
        if (tmxi_is_digit(*at)) {
            number->digits[number->count++] = *at;
        }
    }
    number->exponent = (*at ? (int)strtol(at + 1, NULL, 10) : 0) - (number->count - 1);
}

static void shortest_decimal(decimal *number, double magnitude) {
    for (int places = 1; places <= 9 && magnitude * powers_of_ten[places] < 1e15; places++) {
        int64_t whole = (int64_t)(magnitude * powers_of_ten[places] + 0.5);
        if ((double)whole / powers_of_ten[places] == magnitude) {
            number->count = (int)tmxi_integer_write(number->digits, whole);
            number->exponent = -places;
            return;
        }
    }
    for (int digits = EXACT_DIGITS; digits <= 17; digits++) {
        decimal_from(number, magnitude, digits);
        if (decimal_value(number) == magnitude) {
            break;
        }
    }
    while (number->count > 1 && number->digits[number->count - 1] == '0') {
        number->count--;
        number->exponent++;
    }
}

size_t tmxi_number_write(char *out, double value) {
    if (tmxi_number_is_whole(value, -1e15, 1e15)) {
        return tmxi_integer_write(out, (int64_t)value);
    }
    decimal number;
    shortest_decimal(&number, fabs(value));
    char *at = out;
    if (value < 0) {
        *at++ = '-';
    }
    int before_point = number.count + number.exponent;
    if (number.exponent >= 0 || before_point < -8) {
        memcpy(at, number.digits, (size_t)number.count);
        at += number.count;
        *at++ = 'e';
        return (size_t)(at - out) + tmxi_integer_write(at, number.exponent);
    }
    if (before_point <= 0) {
        *at++ = '0';
    }
    for (int i = before_point < 0 ? before_point : 0; i < number.count; i++) {
        if (i == before_point) {
            *at++ = '.';
        }
        *at++ = (char)(i < 0 ? '0' : number.digits[i]);
    }
    return (size_t)(at - out);
}

static bool read_sign(const char **at, const char *end) {
    bool negative = *at < end && **at == '-';
    if (negative || (*at < end && **at == '+')) {
        ++*at;
    }
    return negative;
}

static bool read_digits(const char **at, const char *end, decimal *number) {
    bool any = false;
    bool after_point = false;
    for (; *at < end && (tmxi_is_digit(**at) || (**at == '.' && !after_point)); ++*at) {
        if (**at == '.') {
            after_point = true;
            continue;
        }
        any = true;
        number->exponent -= after_point;
        if (number->count == KEPT_DIGITS) {
            number->exponent++;
        } else if (number->count || **at != '0') {
            number->digits[number->count++] = **at;
        }
    }
    return any;
}

static bool read_exponent(const char **at, const char *end, decimal *number) {
    if (*at == end || (**at != 'e' && **at != 'E')) {
        return true;
    }
    ++*at;
    bool negative = read_sign(at, end);
    const char *first = *at;
    int exponent = 0;
    for (; *at < end && tmxi_is_digit(**at); ++*at) {
        exponent = exponent < LARGEST_EXPONENT ? exponent * 10 + (**at - '0') : exponent;
    }
    number->exponent += negative ? -exponent : exponent;
    return *at > first;
}

bool tmxi_number_read(const char *text, size_t size, double *value) {
    const char *end = text + size;
    const char *at = tmxi_skip_space(text, end);
    bool negative = read_sign(&at, end);
    decimal number;
    number.count = 0;
    number.exponent = 0;
    if (size > LARGEST_EXPONENT || !read_digits(&at, end, &number) ||
        !read_exponent(&at, end, &number) || tmxi_skip_space(at, end) != end) {
        return false;
    }
    double magnitude = decimal_value(&number);
    *value = negative ? 0 - magnitude : magnitude;
    return isfinite(magnitude);
}

bool tmxi_number_is_whole(double value, double least, double most) {
    return value >= least && value <= most && (double)(int64_t)value == value;
}

bool tmxi_number_read_whole(const char *text, size_t size, double least, double most,
                            double *value) {
    return tmxi_number_read(text, size, value) && tmxi_number_is_whole(*value, least, most);
}

double tmxi_number_round(double value, int digits) {
    if (tmxi_number_is_whole(value, -powers_of_ten[digits], powers_of_ten[digits])) {
        return value;
    }
    /* So many digits tell a true half from a double that is only next to one. */
    decimal number;
    decimal_from(&number, fabs(value), 30);
    int64_t whole = 0;
    for (int i = 0; i < digits && i < number.count; i++) {
        whole = whole * 10 + (number.digits[i] - '0');
    }
    whole += number.count > digits && number.digits[digits] >= '5';
    number.exponent += number.count - digits;
    number.count = (int)tmxi_integer_write(number.digits, whole);
    return copysign(decimal_value(&number), value);
}

double tmxi_number_tidy(double value) {
    if (tmxi_number_is_whole(value, -1e15, 1e15)) {
        return value + 0.0; /* Turns -0 into 0. */
    }
    return fabs(value) < 1e6 ? round(value * 1e9) / 1e9 + 0.0
                             : tmxi_number_round(value, EXACT_DIGITS);
}
