/* Windows only: between our UTF-8 and the system's UTF-16. */
#ifndef TMXI_BASE_OS_WIDE_H
#define TMXI_BASE_OS_WIDE_H

#include <stddef.h>

/* Each gives new text, for free(), or NULL when memory is out. */
wchar_t *tmxi_widen(const char *utf8);
char *tmxi_narrow(const wchar_t *wide);

/* The absolute form that begins with \\?\, which may be of any length. Windows takes it as it is,
 * so join names before this call, not after. */
wchar_t *tmxi_wide_path(const char *utf8);

/* The way back: without \\?\, and with forward slashes. */
char *tmxi_narrow_path(const wchar_t *wide);

#endif
