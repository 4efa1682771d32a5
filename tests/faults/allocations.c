/* Everything that the command asks for memory. An arena, an array or a buffer seldom goes to the C
 * library, so here each use of one may fail, and not only the one that happens to fill it. */
#include "faults.h"

#include <cjson/cJSON.h>
#include <dirent.h>
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <pthread.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/arena.h"

#define FAILS(name) is_failing(FAULT_ALLOCATION, #name)
#define OR_NULL(name, ...) (FAILS(name) ? NULL : __real_##name(__VA_ARGS__))

WRAPPER(void *, calloc, size_t count, size_t size) {
    return OR_NULL(calloc, count, size);
}

WRAPPER(void *, realloc, void *memory, size_t size) {
    return OR_NULL(realloc, memory, size);
}

WRAPPER(void *, tmxi_arena_allocate, tmxi_arena *arena, size_t size) {
    return OR_NULL(tmxi_arena_allocate, arena, size);
}

WRAPPER(char *, tmxi_arena_bytes, tmxi_arena *arena, const char *bytes, size_t size) {
    return OR_NULL(tmxi_arena_bytes, arena, bytes, size);
}

WRAPPER(char *, tmxi_arena_text, tmxi_arena *arena, const char *text) {
    return OR_NULL(tmxi_arena_text, arena, text);
}

WRAPPER(char *, tmxi_arena_take, tmxi_arena *arena, tmxi_buffer *buffer) {
    buffer->failed |= FAILS(tmxi_arena_take);
    return __real_tmxi_arena_take(arena, buffer);
}

/* It owns up to no more room than was asked for, so that the next item comes here too. */
WRAPPER(bool, tmxi_array_grow, void *items, size_t *capacity, size_t needed, size_t item_size) {
    bool ok = __real_tmxi_array_grow(items, capacity, needed, item_size);
    *capacity = ok ? needed : *capacity;
    return ok;
}

/* ---- What other libraries allocate for us ---- */

WRAPPER(DIR *, opendir, const char *path) {
    return OR_NULL(opendir, path);
}

WRAPPER(int, pthread_create, pthread_t *thread, const pthread_attr_t *attributes,
        void *(*run)(void *), void *user) {
    return FAILS(pthread_create) ? -1 : __real_pthread_create(thread, attributes, run, user);
}

WRAPPER(void *, xmlCreatePushParserCtxt, void *sax, void *user, const char *text, int size,
        const char *name) {
    return OR_NULL(xmlCreatePushParserCtxt, sax, user, text, size, name);
}

WRAPPER(void *, xmlBufferCreateSize, size_t size) {
    return OR_NULL(xmlBufferCreateSize, size);
}

WRAPPER(void *, pcre2_compile_8, const void *text, size_t size, uint32_t options, int *cause,
        size_t *place, void *context) {
    *cause = PCRE2_ERROR_HEAP_FAILED;
    return OR_NULL(pcre2_compile_8, text, size, options, cause, place, context);
}

WRAPPER(void *, pcre2_match_data_create_8, uint32_t count, void *context) {
    return OR_NULL(pcre2_match_data_create_8, count, context);
}

WRAPPER(void *, pcre2_match_context_create_8, void *context) {
    return OR_NULL(pcre2_match_context_create_8, context);
}

WRAPPER(int, pcre2_match_8, const void *pattern, const void *text, size_t size, size_t start,
        uint32_t options, void *match, void *context) {
    return FAILS(pcre2_match_8)
               ? PCRE2_ERROR_NOMEMORY
               : __real_pcre2_match_8(pattern, text, size, start, options, match, context);
}

WRAPPER(int, inflateInit2_, z_streamp stream, int bits, const char *version, int size) {
    return FAILS(inflateInit2_) ? Z_MEM_ERROR : __real_inflateInit2_(stream, bits, version, size);
}

WRAPPER(int, inflate, z_streamp stream, int flush) {
    return FAILS(inflate) ? Z_MEM_ERROR : __real_inflate(stream, flush);
}

#ifdef HAVE_ZSTD
WRAPPER(void *, ZSTD_createDStream, void) {
    return FAILS(ZSTD_createDStream) ? NULL : __real_ZSTD_createDStream();
}
#endif

#ifdef HAVE_PNG
WRAPPER(void *, png_create_write_struct, const char *version, void *user, void (*on_error)(void),
        void (*on_warning)(void)) {
    return OR_NULL(png_create_write_struct, version, user, on_error, on_warning);
}

WRAPPER(void *, png_create_info_struct, const void *png) {
    return OR_NULL(png_create_info_struct, png);
}
#endif

static void *allocate_for_cjson(size_t size) {
    return FAILS(cJSON) ? NULL : malloc(size);
}

__attribute__((constructor)) static void start(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_cjson, free});
}
