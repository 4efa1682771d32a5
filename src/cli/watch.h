/* --watch. It polls the versions of the files that were used, which works alike on every system and
 * on network folders. After a change it plans the batch again, and runs the affected tasks. */
#pragma once

#include "cli/arguments.h"

int cli_watch(const cli_arguments *arguments); /* Gives the exit status. */
