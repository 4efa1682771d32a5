/* Stands in for base/os/module.c on Windows and in WebAssembly, where GEOS is linked, so that the
 * program is one file. */
#include "base/os/module.h"

#include "base/array.h"
#include "base/text.h"
#include "geometry/polygon/geos.h"

typedef struct {
    const char *name;
    void (*address)(void);
} symbol;

#define SYMBOL(name) {"GEOS" #name "_r", (void (*)(void))GEOS##name##_r},
static const symbol symbols[] = {TMXI_GEOS_FUNCTIONS(SYMBOL)};

void *tmxi_module_open(const char *name, int version, const char *folder) {
    (void)version, (void)folder;
    return tmxi_same(name, "geos_c") ? (void *)symbols : NULL;
}

bool tmxi_module_find(void *module, const char *function, void *pointer) {
    const symbol *list = module;
    for (size_t i = 0; i < TMXI_COUNT(symbols); i++) {
        if (tmxi_same(list[i].name, function)) {
            memcpy(pointer, &list[i].address, sizeof list[i].address);
            return true;
        }
    }
    return false;
}
