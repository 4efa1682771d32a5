/* trace. */
#pragma once

#include "cli/arguments.h"

void cli_trace(const cli_arguments *arguments, cli_log *log);
