/* init: looks at the maps of a folder, and writes a project file that suits them. */
#pragma once

#include "cli/arguments.h"

int cli_init(const cli_arguments *arguments); /* Gives the exit status. */
