/* What differs between compilers. */
#ifndef TMXI_BASE_COMPILER_H
#define TMXI_BASE_COMPILER_H

#include <stdint.h>

#if defined(__MINGW32__) && !defined(__clang__) /* Where plain "printf" means Microsoft's. */
#define TMXI_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define TMXI_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define TMXI_PRINTF(format_at, first_at)
#endif

/* The index of the lowest set bit. `bits` is not 0. */
static inline unsigned tmxi_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned index = 0;
    while (!(bits >> index & 1)) {
        index++;
    }
    return index;
#endif
}

/* Little-endian loads from any address. Compilers turn each into one instruction. */
static inline uint32_t tmxi_load32(const void *address) {
    const unsigned char *byte = address;
    return (uint32_t)byte[0] | (uint32_t)byte[1] << 8 | (uint32_t)byte[2] << 16 |
           (uint32_t)byte[3] << 24;
}

static inline uint64_t tmxi_load64(const void *address) {
    return tmxi_load32(address) | (uint64_t)tmxi_load32((const char *)address + 4) << 32;
}

#endif
