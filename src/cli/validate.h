/* Rejects options that conflict, and parses the values of those that are not settings. */
#ifndef TMXI_CLI_VALIDATE_H
#define TMXI_CLI_VALIDATE_H

#include "cli/arguments.h"

bool cli_validate(cli_arguments *arguments, cli_log *log);

#endif
