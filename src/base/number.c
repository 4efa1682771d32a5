/* A whole number below 2^53 and a power of ten up to 10^22 are both exact doubles, so one multiply
 * or divide converts between them with correct rounding. Nearly every number in a map goes that
 * way. Longer ones are written by exact arithmetic in 128 bits. Only what is left, such as the huge
 * and the tiny, goes through the C library, in forms that have no decimal point to localise. */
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

size_t tmxi_any_integer_write(char *out, int64_t value) {
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    size_t size = value < 0;
    out[0] = '-';
    uint32_t parts[3]; /* Of eight digits each, the lowest first. */
    size_t count = 0;
    do {
        parts[count++] = (uint32_t)(rest % TMXI_SHORT_NUMBERS);
        rest /= TMXI_SHORT_NUMBERS;
    } while (rest);
    size += tmxi_short_number_write(out + size, parts[--count]);
    for (; count--; size += 8) {
        char digits[8 + 8 + 1] = "00000000";
        memcpy(out + size, digits + tmxi_short_number_write(digits + 8, parts[count]), 8 + 1);
    }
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
    tmxi_integer_write(end, number->exponent);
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

/* A 128-bit multiplication: returns the low half, and stores the high half in *high. */
static uint64_t multiply(uint64_t one, uint64_t other, uint64_t *high) {
    uint64_t middle =
        (one >> 32) * (other & UINT32_MAX) + ((one & UINT32_MAX) * (other & UINT32_MAX) >> 32);
    uint64_t carried = (middle & UINT32_MAX) + (one & UINT32_MAX) * (other >> 32);
    *high = (one >> 32) * (other >> 32) + (middle >> 32) + (carried >> 32);
    return one * other;
}

/* Rounds to decimal places, ties to even, and returns whether that reads back as `magnitude`. The
 * places are at most 27, and give at most 17 digits of a number below 10^15. */
static bool round_exactly(decimal *number, double magnitude, int places) {
    int exponent = 0;
    uint64_t bits = (uint64_t)(frexp(magnitude, &exponent) * 0x1p53);
    uint64_t fives = 1; /* It is also the gap to the next double, in the units of `rest`. */
    for (int i = 0; i < places; i++) {
        fives *= 5;
    }
    int shift = 53 - exponent - places;
    uint64_t high = 0;
    uint64_t low = multiply(bits, fives, &high);
    uint64_t whole = high << (64 - shift) | low >> shift;
    uint64_t unit = (uint64_t)1 << shift;
    uint64_t rest = low & (unit - 1);
    bool goes_up = rest * 2 + whole % 2 > unit;
    number->count = (int)tmxi_integer_write(number->digits, (int64_t)(whole + goes_up));
    number->exponent = -places;
    bool has_half_gap = !goes_up && !(bits & (bits - 1)); /* Below a power of two. */
    return (goes_up ? unit - rest : rest) <= fives / (has_half_gap ? 4 : 2);
}

static bool round_to_digits(decimal *number, double magnitude, int digits) {
    if (magnitude <= 1e-9 || magnitude >= 1e15) {
        decimal_from(number, magnitude, digits);
        return decimal_value(number) == magnitude;
    }
    int before_point = -8;
    while (magnitude >=
           (before_point < 0 ? 1 / powers_of_ten[-before_point] : powers_of_ten[before_point])) {
        before_point++;
    }
    return round_exactly(number, magnitude, digits - before_point);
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
    for (int digits = EXACT_DIGITS; !round_to_digits(number, magnitude, digits) && digits < 17;) {
        digits++;
    }
    while (number->count > 1 && number->digits[number->count - 1] == '0') {
        number->count--;
        number->exponent++;
    }
}

size_t tmxi_any_number_write(char *out, double value) {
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
    *at = '\0';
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

bool tmxi_number_read_whole(const char *text, size_t size, double least, double most,
                            double *value) {
    return tmxi_number_read(text, size, value) && tmxi_number_is_whole(*value, least, most);
}

double tmxi_number_round(double value, int digits) {
    if (tmxi_number_is_whole(value, -powers_of_ten[digits], powers_of_ten[digits])) {
        return value;
    }
    /* 30 digits are enough to tell an exact tie from a double that is only close to one. */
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
