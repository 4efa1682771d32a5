/* The system calls by which the command reads and writes files. */
#include "faults.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#define OR_FAIL(name, ...) (is_failing(FAULT_CALL, #name) ? -1 : __real_##name(__VA_ARGS__))

WRAPPER(int, open64, const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return is_failing(FAULT_CALL, flags & O_CREAT ? "create" : "open")
               ? -1
               : __real_open64(path, flags, mode);
}

WRAPPER(int, stat64, const char *path, void *status) {
    return is_failing(FAULT_CALL, "stat") ? -1 : __real_stat64(path, status);
}

WRAPPER(ssize_t, read, int file, void *room, size_t size) {
    return OR_FAIL(read, file, room, size);
}

/* Only half of much, so that a fault may come in the middle of a file. */
WRAPPER(ssize_t, write, int file, const void *bytes, size_t size) {
    enum { MUCH = 512, VERY_MUCH = 8192 };
    return OR_FAIL(write, file, bytes, size > MUCH && size < VERY_MUCH ? size / 2 : size);
}

/* No test cuts the power, and the real one would take most of their time. */
WRAPPER(int, fsync, int file) {
    (void)file;
    return is_failing(FAULT_CALL, "fsync") ? -1 : 0;
}

/* The descriptor is gone even after a failure. */
WRAPPER(int, close, int file) {
    int result = __real_close(file);
    return is_failing(FAULT_CALL, "close") ? -1 : result;
}

WRAPPER(int, fclose, FILE *stream) {
    return OR_FAIL(fclose, stream);
}

WRAPPER(int, flock, int file, int how) {
    return OR_FAIL(flock, file, how);
}

WRAPPER(int, mkdir, const char *path, mode_t mode) {
    return OR_FAIL(mkdir, path, mode);
}

WRAPPER(int, rename, const char *from, const char *to) {
    return OR_FAIL(rename, from, to);
}

WRAPPER(int, renameat2, int here, const char *from, int there, const char *to, unsigned flags) {
    return OR_FAIL(renameat2, here, from, there, to, flags);
}

WRAPPER(int, unlink, const char *path) {
    return OR_FAIL(unlink, path);
}

/* Where --watch waits. */
WRAPPER(int, nanosleep, const struct timespec *span, struct timespec *left) {
    (void)span, (void)left;
    return is_failing(FAULT_CALL, "nanosleep") ? -1 : 0;
}
