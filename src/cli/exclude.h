/* The globs of --exclude. */
#pragma once

#include "cli/messages.h"

/* Whether a glob matches `path`, or one of its folders that end after its first `known` bytes. */
bool cli_is_excluded(const cli_words *globs, const char *path, size_t known);
