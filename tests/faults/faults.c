#include "faults.h"

#include <errno.h>
#include <execinfo.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/table.h"

enum { CALLERS = 64 };

static FILE *trace;
static const char *faults;

__attribute__((constructor)) static void start(void) {
    const char *descriptor = getenv("TMXCOLLIDER_TRACE");
    trace = descriptor ? fdopen((int)strtol(descriptor, NULL, 10), "w") : NULL;
    faults = getenv("TMXCOLLIDER_FAULTS");
}

/* The same in every run, wherever the program is loaded. */
static unsigned long long hash_callers(void) {
    extern char __executable_start[], etext[]; /* NOLINT(bugprone-reserved-identifier) */
    void *callers[CALLERS];
    uint64_t hash = 0;
    for (int i = backtrace(callers, CALLERS); i--;) {
        uintptr_t offset = (uintptr_t)callers[i] - (uintptr_t)__executable_start;
        hash = (uintptr_t)callers[i] < (uintptr_t)etext ? tmxi_hash(hash, offset) : hash;
    }
    return hash;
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
    snprintf(step, sizeof step, "%s:%ld", kind == FAULT_CALL ? "call" : "allocation", counts[kind]++);
    if (trace) {
        fprintf(trace, "%s %s %llx\n", step, name, hash_callers());
    }
    int fault = fault_of(step);
    fault = fault ? fault : fault_of(name);
    if (fault < 0) {
        kill(getpid(), -fault);
    }
    errno = fault > 0 ? fault : old_errno;
    return fault > 0;
}
