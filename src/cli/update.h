/* The two steps of an update, which `build` takes too. */
#pragma once

#include "cli/task.h"

/* Of the task's map. NULL on failure. */
tmxc_plan *cli_make_plan(cli_task *task);

/* Saves, checks or prints it, as the arguments ask, and adds it to the summary. */
void cli_follow_plan(cli_task *task, const tmxc_plan *plan);
