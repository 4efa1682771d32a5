/* Runs tasks on several threads, and prints them in their order, whatever the number of jobs. */
#pragma once

#include "cli/batch.h"

/* Skips the tasks that are done. `log` gets what is not about one task. */
void cli_run_tasks(cli_batch *batch, cli_log *log);
