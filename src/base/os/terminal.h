/* The terminal, standard input, sleep and Ctrl-C. The system*.c files implement these. */
#pragma once

#include "base/error.h"

/* The width in columns of the terminal on standard error, or 0 if that is not a terminal. */
size_t tmxi_terminal_width(void);

/* Reads all of standard input, unchanged, into an empty buffer. */
bool tmxi_input_read(tmxi_buffer *bytes, tmxc_error *error);

/* A signal may end the sleep early. */
void tmxi_sleep(unsigned milliseconds);

/* Calls `handler`, on any thread, on Ctrl-C and SIGTERM. It overrides tmxi_on_termination. */
void tmxi_on_interruption(void (*handler)(int));
