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

/* These write the program's path and an environment variable's value; or nothing, if unknown. In
 * the WebAssembly build, the first is the folder of the extension that comes with it. */
void tmxi_put_program_path(tmxi_buffer *out);
void tmxi_put_variable(tmxi_buffer *out, const char *name);

typedef enum { TMXI_LINUX, TMXI_MACOS, TMXI_WINDOWS } tmxi_platform;

/* In the WebAssembly build, the system beneath the host, once tmxi_prepare_streams has asked. */
tmxi_platform tmxi_host_platform(void);

#ifdef __EMSCRIPTEN__
#define TMXI_IS_WEBASSEMBLY true
#else
#define TMXI_IS_WEBASSEMBLY false
#endif

#if defined(__EMSCRIPTEN__)
#define TMXI_THIS_PLATFORM tmxi_host_platform()
#elif defined(_WIN32)
#define TMXI_THIS_PLATFORM TMXI_WINDOWS
#elif defined(__APPLE__)
#define TMXI_THIS_PLATFORM TMXI_MACOS
#else
#define TMXI_THIS_PLATFORM TMXI_LINUX
#endif

/* The folder where Tiled looks for the user's extensions, which the caller frees. NULL with errno
 * ENOENT if the environment does not say, or with ENOMEM. */
char *tmxi_extensions_folder(tmxi_platform platform);

/* Whether a path leads into the settings of a Tiled from Flatpak or snap. */
bool tmxi_is_in_sandbox(const char *path);
