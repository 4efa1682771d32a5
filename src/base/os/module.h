/* A shared library that is loaded when it is first needed, not when the program starts. */
#ifndef TMXI_BASE_OS_MODULE_H
#define TMXI_BASE_OS_MODULE_H

#include <stdbool.h>

/* Looks where the system does, then in `folder`. The library stays loaded. NULL if it is missing.
 */
void *tmxi_module_open(const char *name, int version, const char *folder);

/* Stores a function's address in the function pointer at `pointer`. False if there is none. */
bool tmxi_module_find(void *module, const char *function, void *pointer);

#endif
