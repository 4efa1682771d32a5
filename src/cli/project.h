/* The project file that `build` follows: reading it, and its paths and globs. */
#pragma once

#include "cli/batch.h"

/* Sets `batch->project`. */
bool cli_load_project(cli_batch *batch);

/* A path that is written in `file`, as one from the current folder; or an absolute one, if FOLDER
 * was named so. It lasts as long as the batch, and is NULL when memory is out. */
const char *cli_project_path(cli_batch *batch, const char *file, const char *written);

/* Whether any of these globs of a project file matches a path. */
bool cli_project_matches(cli_log *log, const tmxc_path *globs, size_t count, const char *path);

/* Warns of each glob of an override that matches none of the maps. With --strict that is false. */
bool cli_check_overrides(cli_batch *batch);

/* The first output that stitches worlds, or the first that is for single maps; or NULL. */
const tmxc_output *cli_first_output(const tmxc_project_file *project, bool stitches);
