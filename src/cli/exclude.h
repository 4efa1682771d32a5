/* The globs of --exclude. */
#ifndef TMXI_CLI_EXCLUDE_H
#define TMXI_CLI_EXCLUDE_H

#include "cli/messages.h"

/* Whether a glob matches `path`, or one of its folders that end after its first `known` bytes. */
bool cli_is_excluded(const cli_words *globs, const char *path, size_t known);

#endif
