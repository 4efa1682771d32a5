/* Rejects options that conflict, and parses the values of those that are not settings. */
#pragma once

#include "cli/arguments.h"

bool cli_validate(cli_arguments *arguments, cli_log *log);
