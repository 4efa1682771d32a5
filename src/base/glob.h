/* Globs over whole paths. */
#pragma once

#include "base/text.h"

/* Whether `glob` matches the last components of `path`, or of a folder in it that ends after its
 * first `known` bytes. `*`, `?` and [a-z] stay within a component; `**` is any number of them. */
bool tmxi_glob_matches_path(const char *glob, const char *path, size_t known);
