/* What --check says: how an output differs, and the command that updates it. */
#pragma once

#include "cli/task.h"

/* Describes how the file at `path` differs from `text`. The two must differ. */
void cli_put_difference(tmxi_buffer *out, const char *path, const tmxc_text *text);

/* Logs `problem`, and the command that mends it, which gains `extra_flags`. Frees `problem`. */
void cli_report_stale(cli_task *task, tmxi_buffer *problem, const char *extra_flags);
