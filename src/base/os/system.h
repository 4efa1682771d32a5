/* What the command needs from the operating system, besides files. */
#ifndef TMXI_BASE_OS_SYSTEM_H
#define TMXI_BASE_OS_SYSTEM_H

#include "base/buffer.h"

/* Makes the standard streams carry bytes unchanged, and a console show them as UTF-8. A closed pipe
 * or a file-size limit becomes an error from write(), not the end of the process. No file takes
 * the place of a stream that is closed. Standard error may be buffered afterwards, so flush it. */
void tmxi_prepare_streams(void);

/* The last use of standard output. A network disk may tell only now that it is full: false, with
 * errno. */
bool tmxi_finish_output(void);

/* Ctrl-C, a closed terminal and the like call `handler`, on any thread, with their signal's number.
 * What the process was started to ignore stays ignored. */
void tmxi_on_request_to_end(void (*handler)(int));

/* Ends the process as that request would have. A handler may call it. */
_Noreturn void tmxi_end_by(int number);

/* These write nothing if the system does not tell: the file of the running program, and the value
 * of an environment variable. */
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

/* The folder where Tiled looks for the user's extensions, for free(). NULL if the environment does
 * not tell, or if memory is out; errno is then ENOENT or ENOMEM. */
char *tmxi_extensions_folder(tmxi_platform platform);

#endif
