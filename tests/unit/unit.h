/* What the unit tests share. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "tmxcollider.h"

/* Unlike cmocka's assertions, this one is known by the static analyser not to return. */
#define REQUIRE(condition) ((condition) ? (void)0 : stop_test(#condition, __FILE__, __LINE__))

static inline _Noreturn void stop_test(const char *condition, const char *file, int line) {
    fail_msg("%s:%d: %s", file, line, condition);
    abort();
}

/* Seeded, and the same on every machine. */
static inline uint32_t random_below(uint64_t *seed, uint32_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * bound >> 32);
}

/* A path below the folder that an environment variable names. */
static inline const char *path_below(char path[4096], const char *variable, const char *name) {
    const char *folder = getenv(variable);
    REQUIRE(folder);
    snprintf(path, 4096, "%s/%s", folder, name);
    return path;
}

#endif
