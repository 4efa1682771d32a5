/* In the WebAssembly build, the operating system is a JavaScript object: the host. There is one for
 * Node, one for a page and one for Tiled. src/packaging/npm/imports.js implements these calls, and
 * plugin/npm/host.d.ts lists the methods. Each call gives 0, an errno value or a code from disk.h.
 */
#pragma once

#include <stddef.h>

/* Calls host.method(text, other, number). The texts and `result` may be NULL. An open file is given
 * as its descriptor. */
int tmxi_host_call(const char *method, const char *text, const char *other, int number,
                   int *result);

/* Calls host.method(text), whose result is text for the caller to free. */
int tmxi_host_text(const char *method, const char *text, char **result);

/* Calls a method of an open file, with these bytes. `count` may be NULL. */
int tmxi_host_file(const char *method, int descriptor, const void *bytes, size_t size,
                   size_t *count);
