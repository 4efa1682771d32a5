/* --help, made from the tables of commands, options and settings. */
#ifndef TMXI_CLI_HELP_H
#define TMXI_CLI_HELP_H

#include "cli/arguments.h"

void cli_write_help(cli_command command, tmxi_buffer *out);

#endif
