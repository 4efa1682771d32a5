/* premerge. */
#pragma once

#include "cli/arguments.h"

enum { CLI_VERSION_COUNT = 3 }; /* The base, ours and theirs. */

void cli_premerge(const cli_arguments *arguments, cli_log *log);
