/* The command, linked so that a test can make any one of its steps go wrong. A step is a system
 * call or an allocation. tests/command/faults.py drives it through two variables:
 *
 *   TMXCOLLIDER_TRACE   a descriptor that gets a line for each step: STEP, its name, its callers
 *   TMXCOLLIDER_FAULTS  " STEP=FAULT STEP=FAULT"
 *
 * STEP is "call:N" or "allocation:N", counted from 0, or a name, for every step that has it. FAULT
 * is an errno value to fail with, or the negated number of a signal to send before the step. */
#ifndef TESTS_FAULTS_H
#define TESTS_FAULTS_H

#include <stdbool.h>
#include <sys/types.h>

typedef enum { FAULT_CALL, FAULT_ALLOCATION } fault_kind;

/* Counts a step. If it is to fail, sets errno. */
bool is_failing(fault_kind kind, const char *name);

/* Declares a function that the linker puts in the place of `name`, and begins its definition. */
#define WRAPPER(type, name, ...)                                                                   \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

#endif
