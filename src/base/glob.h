/* Globs over whole paths. */
#pragma once

#include "base/text.h"

/* Whether `glob` matches the last components of `path`, or of a folder in it that ends after its
 * first `known` bytes. `*`, `?` and [a-z] stay within a component; `**` is any number of them. */
bool tmxi_glob_matches_path(const char *glob, const char *path, size_t known);

/* Whether a glob that is written in `file` matches `path`, or a folder in that. As in .gitignore, a
 * bare name matches at any depth, and any other glob starts at the file's folder. The file and the
 * path are clean, and both absolute or both relative. */
bool tmxi_glob_matches_from(const char *file, const char *glob, const char *path);
