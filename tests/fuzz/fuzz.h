/* What the libFuzzer targets share. A broken promise aborts, as a crash does. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tmxcollider.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define EXPECT(promise, detail) ((promise) ? (void)0 : broken(__FILE__, __LINE__, #promise, detail))

static inline _Noreturn void broken(const char *file, int line, const char *promise,
                                    const char *detail) {
    fprintf(stderr, "%s:%d: broken: %s\n%s\n", file, line, promise, detail);
    abort();
}

/* Each target defines this. An input ends in CHOICE_SIZE bytes that are no part of its text, and
 * choose settings and the like. */
enum { CHOICE_SIZE = 4 };
void fuzz(const char *text, size_t size, uint32_t choices);

/* Takes a number below `count` from the choices. */
static inline unsigned choose(uint32_t *choices, size_t count) {
    unsigned choice = (unsigned)(*choices % count);
    *choices /= (uint32_t)count;
    return choice;
}

/* scratch.c: while `fuzz` runs, the library finds no file outside the current folder, and must
 * write none. */
void put_file(const char *name, const char *text, size_t size);

/* promises.c */
void check_failure(const tmxc_error *error);
void check_json(const tmxc_text *text);
void check_colliders(const tmxc_colliders *colliders);

/* journey.c: takes a map through every command. */
tmxc_settings *choose_settings(uint32_t *choices);
void try_map(const char *text, size_t size, const tmxc_settings *settings, uint32_t choices);

#endif
