/* --help, made from the tables of commands, options and settings. */
#pragma once

#include "cli/arguments.h"

void cli_write_help(cli_command command, tmxi_buffer *out);
