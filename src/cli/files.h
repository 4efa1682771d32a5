/* Paths, and sets of them. If memory runs out, these give false and mark the log. */
#pragma once

#include "cli/messages.h"

/* Gives whether the path is new. If so, and `with_version` is set, its value is the file's version.
 */
bool cli_add_path(cli_log *log, tmxi_dictionary *paths, const char *path, bool with_version);

/* Whether two paths lead to the same file, which need not exist. */
bool cli_is_same_file(cli_log *log, const char *one, const char *other);

/* Rejects a path that is no folder. */
bool cli_check_folder(cli_log *log, const char *path);
