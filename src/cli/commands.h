/* The commands on maps. Each does one task, and leaves the outcome in its log. */
#pragma once

#include "cli/task.h"

void cli_run_export(cli_task *task);
void cli_run_report(cli_task *task); /* info and settings. */
void cli_run_update(cli_task *task);
void cli_run_preview(cli_task *task);
void cli_run_atlas(cli_task *task);
