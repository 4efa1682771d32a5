/* --depfile: rules that tell Make and Ninja which files each output was made from. */
#pragma once

#include "cli/batch.h"

/* Before the tasks: rejects a depfile that would replace a target, or a file of Tiled's. */
bool cli_check_depfile(cli_batch *batch);
void cli_write_depfile(const cli_batch *batch, cli_log *log);
