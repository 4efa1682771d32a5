/* Saving, and signals such as Ctrl-C, which must leave no temporary file. A signal ends the process
 * at once, unless saves are in progress: then no more begin, and the last to finish ends it. */
#pragma once

#include "base/os/save.h"
#include "cli/messages.h"

/* Signal handlers. The second, for --watch, at first only makes cli_is_interrupted true. */
void cli_exit_after_saves(int signal);
void cli_interrupt(int signal);
bool cli_is_interrupted(void);

/* Around a library call that saves. The first does not return after a signal. */
void cli_begin_saving(void);
void cli_end_saving(void);

/* Saves all of the files or none; none if the log has a failure. `executable` is for a single one.
 */
bool cli_save(cli_log *log, const tmxi_saved_file *files, size_t count, bool executable);
bool cli_save_one(cli_log *log, const char *path, const char *bytes, size_t size);
