/* What a command that runs for a while needs: its terminal, its input, sleep and Ctrl-C. */
#ifndef TMXI_BASE_OS_TERMINAL_H
#define TMXI_BASE_OS_TERMINAL_H

#include "base/buffer.h"
#include "base/error.h"

/* The columns of the terminal that standard error leads to, or 0 if it leads to none. */
size_t tmxi_terminal_width(void);

/* Reads all of standard input, unchanged, into an empty buffer. */
bool tmxi_input_read(tmxi_buffer *bytes, tmxc_error *error);

/* An interruption may end it early. */
void tmxi_sleep(unsigned milliseconds);

/* Ctrl-C and SIGTERM call `handler`, on any thread, in place of that of tmxi_on_request_to_end. */
void tmxi_on_interruption(void (*handler)(int));

#endif
