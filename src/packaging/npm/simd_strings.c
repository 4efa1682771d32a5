/* Emscripten's memchr and memcmp go through a large map a few bytes at a time, and took a fifth of
 * an export. The plain JavaScript core keeps them, since it has no SIMD. */
#include <string.h>

#ifdef __wasm_simd128__

#include <wasm_simd128.h>

enum { WIDTH = sizeof(v128_t) };

/* strnlen passes a size beyond its text. The allocator keeps more than a vector after the last
 * block, so a load that passes the match stays within memory. */
void *memchr(const void *bytes, int wanted, size_t size) {
    const unsigned char *at = bytes;
    v128_t pattern = wasm_u8x16_splat((unsigned char)wanted);
    for (; size >= WIDTH && !wasm_v128_any_true(wasm_i8x16_eq(wasm_v128_load(at), pattern));
         size -= WIDTH) {
        at += WIDTH;
    }
    for (; size && *at != (unsigned char)wanted; size--) {
        at++;
    }
    return size ? (void *)at : NULL;
}

int memcmp(const void *one, const void *other, size_t size) {
    const unsigned char *left = one;
    const unsigned char *right = other;
    size_t at = 0;
    while (size - at >= WIDTH && !wasm_v128_any_true(wasm_v128_xor(wasm_v128_load(left + at),
                                                                   wasm_v128_load(right + at)))) {
        at += WIDTH;
    }
    while (at < size && left[at] == right[at]) {
        at++;
    }
    return at < size ? left[at] - right[at] : 0;
}

#endif
