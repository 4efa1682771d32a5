/* The primitives of scan_loops.h: in plain C, in SSE2 and in AVX2. */
#include "tiled/cells/scan_loops.h"

#ifdef TMXI_HAS_SSE2
#include <immintrin.h>
#endif

/* Defines scan_numbers_NAME and scan_gids_NAME from the four functions of a tmxi_comparisons. */
#define DEFINE_SCANNER(name, attributes, ...)                                                      \
    static attributes size_t scan_numbers_##name(const char *text, tmxi_cell_block *block) {       \
        return tmxi_scan_numbers((tmxi_comparisons){__VA_ARGS__}, text, block);                    \
    }                                                                                              \
    static attributes void scan_gids_##name(const unsigned char *bytes, uint32_t count,            \
                                            tmxi_cell_block *block) {                              \
        tmxi_scan_gids((tmxi_comparisons){__VA_ARGS__}, bytes, count, block);                      \
    }

/* ---- Portable: eight bytes at a time ---- */

#define EACH_BYTE(byte) (0x0101010101010101U * (unsigned char)(byte))

/* A mask of the bytes whose XOR with `byte` is below `bound`, which is at most 128. */
static inline uint64_t find_near(const char *text, char byte, unsigned bound) {
    uint64_t found = 0;
    for (unsigned i = 0; i < TMXI_BLOCK; i += 8) {
        uint64_t word = tmxi_load64(text + i) ^ EACH_BYTE(byte);
        uint64_t tops = ~(((word & EACH_BYTE(127)) + EACH_BYTE(128 - bound)) | word);
        found |= (tops & EACH_BYTE(128)) * 0x0002040810204081U >> 56 << i;
    }
    return found;
}

static inline uint64_t find_byte(const char *text, char byte) {
    return find_near(text, byte, 1);
}

static inline uint64_t find_digits(const char *text) {
    return find_near(text, '0', 10);
}

static inline uint64_t find_gid(const unsigned char *bytes, uint32_t gid) {
    uint64_t found = 0;
    for (size_t i = TMXI_BLOCK; i--;) {
        found = found * 2 + (tmxi_load32(bytes + i * sizeof gid) == gid);
    }
    return found;
}

/* Each iteration extracts one stretch of `bits` that skips none of the `places`. */
static inline uint64_t gather(uint64_t bits, uint64_t places) {
    uint64_t gathered = 0;
    while (bits) {
        uint64_t first = bits & (0 - bits);
        uint64_t skipped = places & ~bits & (0 - first);
        uint64_t before_skipped = (skipped & (0 - skipped)) - 1;
        gathered |= tmxi_low_bits(tmxi_count_bits(bits & before_skipped))
                    << tmxi_count_bits(places & (first - 1));
        bits &= ~before_skipped;
    }
    return gathered;
}

DEFINE_SCANNER(portable, , find_byte, find_digits, find_gid, gather)

/* ---- SSE2, which every x86-64 processor has ---- */

#ifdef TMXI_HAS_SSE2

static inline __m128i load16(const void *block, size_t index) {
    return _mm_loadu_si128((const __m128i *)block + index);
}

static inline uint64_t movemask16(__m128i bytes, size_t index) {
    return (uint64_t)(uint32_t)_mm_movemask_epi8(bytes) << 16 * index;
}

static inline uint64_t find_byte_sse2(const char *text, char byte) {
    uint64_t found = 0;
    for (size_t i = 0; i < 4; i++) {
        found |= movemask16(_mm_cmpeq_epi8(load16(text, i), _mm_set1_epi8(byte)), i);
    }
    return found;
}

static inline uint64_t find_digits_sse2(const char *text) {
    uint64_t found = 0;
    for (size_t i = 0; i < 4; i++) {
        found |= movemask16(_mm_and_si128(_mm_cmpgt_epi8(load16(text, i), _mm_set1_epi8('0' - 1)),
                                          _mm_cmpgt_epi8(_mm_set1_epi8('9' + 1), load16(text, i))),
                            i);
    }
    return found;
}

static inline __m128i find_8_gids(const unsigned char *bytes, size_t index, __m128i gid) {
    return _mm_packs_epi32(_mm_cmpeq_epi32(load16(bytes, 2 * index), gid),
                           _mm_cmpeq_epi32(load16(bytes, 2 * index + 1), gid));
}

static inline uint64_t find_gid_sse2(const unsigned char *bytes, uint32_t gid) {
    __m128i wanted = _mm_set1_epi32((int)gid);
    uint64_t found = 0;
    for (size_t i = 0; i < 4; i++) {
        found |= movemask16(_mm_packs_epi16(find_8_gids(bytes, 2 * i, wanted),
                                            find_8_gids(bytes, 2 * i + 1, wanted)),
                            i);
    }
    return found;
}

DEFINE_SCANNER(sse2, , find_byte_sse2, find_digits_sse2, find_gid_sse2, gather)

#endif

/* ---- AVX2, with the bit instructions that came with it ---- */

#ifdef TMXI_HAS_AVX2

#define FOR_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* AMD's processors up to Zen 2 have them all, but take hundreds of cycles for PEXT. */
static bool has_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") &&
           !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
}

FOR_AVX2 static inline __m256i load32(const void *block, size_t index) {
    return _mm256_loadu_si256((const __m256i *)block + index);
}

FOR_AVX2 static inline uint64_t movemask32(__m256i bytes, size_t index) {
    return (uint64_t)(uint32_t)_mm256_movemask_epi8(bytes) << 32 * index;
}

FOR_AVX2 static inline uint64_t find_byte_avx2(const char *text, char byte) {
    return movemask32(_mm256_cmpeq_epi8(load32(text, 0), _mm256_set1_epi8(byte)), 0) |
           movemask32(_mm256_cmpeq_epi8(load32(text, 1), _mm256_set1_epi8(byte)), 1);
}

FOR_AVX2 static inline uint64_t find_digits_avx2(const char *text) {
    uint64_t found = 0;
    for (size_t i = 0; i < 2; i++) {
        __m256i bytes = load32(text, i);
        found |= movemask32(_mm256_and_si256(_mm256_cmpgt_epi8(bytes, _mm256_set1_epi8('0' - 1)),
                                             _mm256_cmpgt_epi8(_mm256_set1_epi8('9' + 1), bytes)),
                            i);
    }
    return found;
}

FOR_AVX2 static inline __m256i find_16_gids(const unsigned char *bytes, size_t index, __m256i gid) {
    return _mm256_packs_epi32(_mm256_cmpeq_epi32(load32(bytes, 2 * index), gid),
                              _mm256_cmpeq_epi32(load32(bytes, 2 * index + 1), gid));
}

FOR_AVX2 static inline uint64_t find_gid_avx2(const unsigned char *bytes, uint32_t gid) {
    __m256i wanted = _mm256_set1_epi32((int)gid);
    __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7); /* Each half is packed by itself. */
    uint64_t found = 0;
    for (size_t i = 0; i < 2; i++) {
        __m256i packed = _mm256_packs_epi16(find_16_gids(bytes, 2 * i, wanted),
                                            find_16_gids(bytes, 2 * i + 1, wanted));
        found |= movemask32(_mm256_permutevar8x32_epi32(packed, order), i);
    }
    return found;
}

FOR_AVX2 static inline uint64_t gather_avx2(uint64_t bits, uint64_t places) {
    return _pext_u64(bits, places);
}

DEFINE_SCANNER(avx2, FOR_AVX2, find_byte_avx2, find_digits_avx2, find_gid_avx2, gather_avx2)

#endif

const tmxi_scanner *tmxi_scanner_at(size_t index) {
    static const tmxi_scanner scanners[] = {
#ifdef TMXI_HAS_AVX2
        {.name = "AVX2", .numbers = scan_numbers_avx2, .gids = scan_gids_avx2},
#endif
#ifdef TMXI_HAS_SSE2
        {.name = "SSE2", .numbers = scan_numbers_sse2, .gids = scan_gids_sse2},
#endif
        {.name = "portable", .numbers = scan_numbers_portable, .gids = scan_gids_portable},
    };
#ifdef TMXI_HAS_AVX2
    index += !has_avx2();
#endif
    return index < TMXI_COUNT(scanners) ? &scanners[index] : NULL;
}
