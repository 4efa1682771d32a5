/* The commands on maps. Each does one task, and leaves the outcome in its log. */
#pragma once

#include "cli/task.h"

void cli_run_build(cli_task *task);
void cli_run_export(cli_task *task);
void cli_run_report(cli_task *task); /* info and settings. */
void cli_run_update(cli_task *task);
void cli_run_preview(cli_task *task);
void cli_run_atlas(cli_task *task);

/* The format that is named, or else the target's. It warns of what that cannot hold. */
const char *cli_choose_format(cli_task *task, const tmxc_colliders *colliders, const char *named,
                              const char *target);
