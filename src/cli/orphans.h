/* For `build --check`: the files that match an output's pattern, and that no output makes. Most are
 * left from a map that was renamed or deleted. */
#pragma once

#include "cli/batch.h"

/* Warns of each. With --strict that fails the log. */
void cli_list_orphans(cli_batch *batch, cli_log *log);
