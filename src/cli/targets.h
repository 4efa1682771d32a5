/* Where each map's output goes, checked for all maps before anything is written. */
#pragma once

#include "cli/batch.h"

/* Sets every target, and drops the maps that are an earlier run's output. Rejects the batch if a
 * target would replace an input, or another target. */
bool cli_find_targets(cli_batch *batch);

/* Rejects, with `code`, a file to write that is Tiled's or the settings file. */
bool cli_check_target(cli_log *log, const char *path, cli_code code, bool may_be_map);

/* A pattern with its placeholders filled in, kept by the batch. NULL on failure. The pattern of -o
 * has no file. */
const char *cli_expand(cli_batch *batch, const tmxc_path *pattern, const cli_map *map);
