/* Saving so that a request to end, such as Ctrl-C, leaves no scratch file. It ends the process at
 * once, unless files are being saved: then no more saves begin, and the last to finish ends it. */
#ifndef TMXI_CLI_SAVING_H
#define TMXI_CLI_SAVING_H

#include "base/save.h"

/* The handler of such a request. */
void cli_end_soon(int number);

/* Around a call that saves. The first does not return after a request. */
void cli_begin_saving(void);
void cli_end_saving(void);

/* Each gives an exit status, and tells a failure to `log`, as cli_log does. */
int cli_save(tmxi_buffer *log, tmxi_saved_file file, bool executable);
int cli_save_all(tmxi_buffer *log, const tmxi_saved_file *files, size_t count);

#endif
