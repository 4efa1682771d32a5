/* What the command needs from the operating system, besides files. */
#pragma once

#include "base/buffer.h"

/* Puts the standard streams in binary mode, and a console in UTF-8. A closed pipe or a file-size
 * limit then fails write() instead of killing the process. Closed standard streams are reserved, so
 * that no file gets their descriptors. Standard error may be buffered afterwards, so flush it. */
void tmxi_prepare_streams(void);

/* Ends standard output. False, with errno, if writing failed: a network disk may report only now
 * that it is full. */
bool tmxi_finish_output(void);

/* Calls `handler`, on any thread, with the signal's number on Ctrl-C, a closed terminal and the
 * like. Signals that were ignored when the process started stay ignored. */
void tmxi_on_termination(void (*handler)(int));

/* Ends the process as that signal would have by default. Safe to call in a handler. */
_Noreturn void tmxi_exit_by_signal(int number);

/* These write the program's path and an environment variable's value; or nothing, if unknown. */
void tmxi_put_program_path(tmxi_buffer *out);
void tmxi_put_variable(tmxi_buffer *out, const char *name);

typedef enum { TMXI_LINUX, TMXI_MACOS, TMXI_WINDOWS } tmxi_platform;

#if defined(_WIN32)
#define TMXI_THIS_PLATFORM TMXI_WINDOWS
#elif defined(__APPLE__)
#define TMXI_THIS_PLATFORM TMXI_MACOS
#else
#define TMXI_THIS_PLATFORM TMXI_LINUX
#endif

/* The folder where Tiled looks for the user's extensions, which the caller frees. NULL with errno
 * ENOENT if the environment does not say, or with ENOMEM. */
char *tmxi_extensions_folder(tmxi_platform platform);
