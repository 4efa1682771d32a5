/* GEOS's main calls. One that is to fail reports an exception as GEOS does: lack of memory for
 * ENOMEM, and for any other errno value, that it cannot work with the shapes. */
#include "faults.h"

#include <errno.h>
#include <string.h>

typedef void (*error_handler)(const char *message, void *user);

/* A thread may use several contexts, but only its newest is still at work. */
static _Thread_local struct {
    error_handler handler;
    void *user;
    error_handler (*set_handler)(void *context, error_handler handler, void *user);
    void *(*unite)(void *context, const void *geometry);
    void *(*triangulate)(void *context, const void *geometry);
    char (*is_valid)(void *context, const void *geometry);
} real;

static bool throws(const char *name) {
    bool fails = is_failing(FAULT_ALLOCATION, name);
    if (fails) {
        real.handler(errno == ENOMEM ? "std::bad_alloc" : "Unable to find a valid ear", real.user);
    }
    return fails;
}

static error_handler set_handler(void *context, error_handler handler, void *user) {
    real.handler = handler;
    real.user = user;
    return real.set_handler(context, handler, user);
}

static void *unite(void *context, const void *geometry) {
    return throws("union") ? NULL : real.unite(context, geometry);
}

static void *triangulate(void *context, const void *geometry) {
    return throws("triangulation") ? NULL : real.triangulate(context, geometry);
}

static char is_valid(void *context, const void *geometry) {
    return (char)(throws("validation") ? 2 : real.is_valid(context, geometry));
}

WRAPPER(bool, tmxi_module_find, void *module, const char *function, void *pointer) {
    const struct {
        const char *name;
        void *original;
        void (*replacement)(void);
    } calls[] = {
        {"GEOSContext_setErrorMessageHandler_r", &real.set_handler, (void (*)(void))set_handler},
        {"GEOSUnaryUnion_r", &real.unite, (void (*)(void))unite},
        {"GEOSConstrainedDelaunayTriangulation_r", &real.triangulate, (void (*)(void))triangulate},
        {"GEOSisValid_r", &real.is_valid, (void (*)(void))is_valid},
    };
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        if (!strcmp(function, calls[i].name)) {
            memcpy(pointer, &calls[i].replacement, sizeof calls[i].replacement);
            return __real_tmxi_module_find(module, function, calls[i].original);
        }
    }
    return __real_tmxi_module_find(module, function, pointer);
}
