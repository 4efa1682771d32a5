#include "base/os/module.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#ifdef __APPLE__
#define PATH_FORMAT "%s/lib%s.%d.dylib"
#else
#define PATH_FORMAT "%s/lib%s.so.%d"
#endif

void *tmxi_module_open(const char *name, int version, const char *folder) {
    char path[4096];
    snprintf(path, sizeof path, PATH_FORMAT, folder, name, version);
    const char *slash = strrchr(path, '/');
    void *module = dlopen(slash ? slash + 1 : path, RTLD_LAZY);
    return module ? module : dlopen(path, RTLD_LAZY);
}

bool tmxi_module_find(void *module, const char *function, void *pointer) {
    void *address = dlsym(module, function);
    memcpy(pointer, &address, sizeof address);
    return address != NULL;
}
