/* Loading a shared library on first use, instead of when the program starts. */
#pragma once

#include <stdbool.h>

/* Searches the system's paths, then `folder`. The library is never unloaded. NULL if missing. */
void *tmxi_module_open(const char *name, int version, const char *folder);

/* Stores a function's address in the function pointer at `pointer`. False if there is none. */
bool tmxi_module_find(void *module, const char *function, void *pointer);
