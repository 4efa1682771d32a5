#include "faults.h"

#include <errno.h>
#include <execinfo.h>
#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CALLERS = 64 };

static FILE *trace;
static const char *faults;

__attribute__((constructor)) static void start(void) {
    const char *descriptor = getenv("TMXCOLLIDER_TRACE");
    trace = descriptor ? fdopen((int)strtol(descriptor, NULL, 10), "w") : NULL;
    faults = getenv("TMXCOLLIDER_FAULTS");
}

/* Their places in the program, wherever that is loaded. */
static void trace_callers(void) {
    extern char __executable_start[], etext[]; /* NOLINT(bugprone-reserved-identifier) */
    void *callers[CALLERS];
    for (int i = backtrace(callers, CALLERS); i--;) {
        uintptr_t place = (uintptr_t)callers[i] - (uintptr_t)__executable_start;
        if (place < (uintptr_t)etext - (uintptr_t)__executable_start) {
            fprintf(trace, " %" PRIxPTR, place);
        }
    }
}

static int fault_of(const char *step) {
    char key[80];
    snprintf(key, sizeof key, " %s=", step);
    const char *at = faults ? strstr(faults, key) : NULL;
    return at ? (int)strtol(at + strlen(key), NULL, 10) : 0;
}

bool is_failing(fault_kind kind, const char *name) {
    static atomic_long counts[2];
    int old_errno = errno;
    char step[64];
    snprintf(step, sizeof step, "%s:%ld", kind == FAULT_CALL ? "call" : "allocation",
             counts[kind]++);
    if (trace) {
        flockfile(trace);
        fprintf(trace, "%s %s", step, name);
        trace_callers();
        fputc('\n', trace);
        funlockfile(trace);
    }
    int fault = fault_of(step);
    fault = fault ? fault : fault_of(name);
    if (fault < 0) {
        kill(getpid(), -fault);
    }
    errno = fault > 0 ? fault : old_errno;
    return fault > 0;
}
