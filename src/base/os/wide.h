/* Windows only: conversions between UTF-8 and the system's UTF-16. */
#pragma once

#include <stddef.h>

/* Each returns a new string, which the caller frees, or NULL when out of memory. */
wchar_t *tmxi_widen(const char *utf8);
char *tmxi_narrow(const wchar_t *wide);

/* The absolute form with the \\?\ prefix, which has no length limit. Windows does not normalise
 * such a path, so join names before this call, not after. */
wchar_t *tmxi_wide_path(const char *utf8);

/* The reverse: without \\?\, and with forward slashes. */
char *tmxi_narrow_path(const wchar_t *wide);
