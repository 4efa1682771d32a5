/* Where the outputs of a project file go, checked for all maps before anything is written. */
#pragma once

#include "cli/batch.h"

/* Sets every map's `targets`. Rejects the batch if one lies outside the project, or would replace
 * an input or another target. */
bool cli_find_project_targets(cli_batch *batch);
