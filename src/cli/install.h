/* install-extension. The extension's files are inside the program, so the two always match. */
#pragma once

#include "cli/arguments.h"

void cli_install_extension(const cli_arguments *arguments, cli_log *log);
