/* Compiler attributes and bit operations, with portable fallbacks. */
#pragma once

#include <stdint.h>

#if defined(__MINGW32__) && !defined(__clang__) /* Where plain "printf" means Microsoft's. */
#define TMXI_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define TMXI_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define TMXI_PRINTF(format_at, first_at)
#endif

/* The SIMD instruction sets to compile for. On Windows, GCC does not align the stack for AVX. */
#if defined(__x86_64__) && defined(__GNUC__)
#define TMXI_HAS_SSE2
#ifndef _WIN32
#define TMXI_HAS_AVX2
#endif
#endif

/* TMXI_INLINE is for a function that is fast only when inlined with constant arguments. */
#ifdef __GNUC__
#define TMXI_INLINE __attribute__((always_inline)) inline
#define TMXI_PREFETCH(address) __builtin_prefetch(address)
#else
#define TMXI_INLINE inline
#define TMXI_PREFETCH(address) ((void)(address))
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

static inline unsigned tmxi_highest_bit(uint64_t bits) {
#ifdef __GNUC__
    return 63 - (unsigned)__builtin_clzll(bits);
#else
    unsigned index = 63;
    while (!(bits >> index)) {
        index--;
    }
    return index;
#endif
}

/* Population count. Compilers turn this idiom into one instruction where there is one, whereas
 * their builtin becomes a library call where there is none. */
static inline unsigned tmxi_count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (unsigned)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* A mask of the lowest `count` bits, for a count from 1 to 64. */
static inline uint64_t tmxi_low_bits(unsigned count) {
    return UINT64_MAX >> ((64 - count) & 63);
}

/* Little-endian loads and stores at any address. Compilers turn each into one instruction. */
static inline uint32_t tmxi_load32(const void *address) {
    const unsigned char *byte = address;
    return (uint32_t)byte[0] | (uint32_t)byte[1] << 8 | (uint32_t)byte[2] << 16 |
           (uint32_t)byte[3] << 24;
}

static inline uint64_t tmxi_load64(const void *address) {
    return tmxi_load32(address) | (uint64_t)tmxi_load32((const char *)address + 4) << 32;
}

static inline void tmxi_store64(char *address, uint64_t value) {
    for (int i = 0; i < 8; i++) {
        address[i] = (char)(value >> 8 * i);
    }
}
