/* Rejects options that conflict, and parses the values of those that are not settings. */
#pragma once

#include "cli/arguments.h"

bool cli_validate(cli_arguments *arguments, cli_log *log);

/* Rejects a name that is no collider format. `place` is where a project file has it, or NULL. */
bool cli_check_format(const char *format, const tmxc_path *place, cli_log *log);
