/* Paths as strings, with no disk access. On Windows a backslash is a separator too. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The last part of a path, and what follows the last dot of that part ("" if there is none). */
const char *tmxi_path_name(const char *path);
const char *tmxi_path_extension(const char *path);

/* Whether the extension is this one, in any case. */
bool tmxi_path_has_extension(const char *path, const char *extension);

/* The size of a path without its extension and the dot before that. */
size_t tmxi_path_stem_size(const char *path);

/* The length of an absolute path's root: "/", or on Windows "C:/" or "//server/share/". */
size_t tmxi_path_root_size(const char *path);

bool tmxi_path_is_absolute(const char *path);

/* Like strcmp, but case-insensitive on Windows and macOS, as their file systems usually are. */
int tmxi_path_compare(const char *one, const char *other);

/* For clean paths of files: the size of the folders that both begin with, with the last slash; and
 * whether `path` lies in the folder of `file`, or below it. */
size_t tmxi_path_shared_size(const char *one, const char *other);
bool tmxi_path_is_near(const char *path, const char *file);

/* Each returns a new string, which the caller frees, or NULL when out of memory. */
char *tmxi_path_copy(const char *path);
char *tmxi_path_folder(const char *path); /* "." for a bare name. */
char *tmxi_path_join(const char *folder, const char *name);
/* Resolves `relative` against the folder of `file`. An absolute path is copied unchanged. */
char *tmxi_path_beside(const char *file, const char *relative);
/* The reverse, for clean paths that are both absolute or both relative. */
char *tmxi_path_from(const char *file, const char *path);

/* Replaces each backslash with a slash. */
void tmxi_path_use_slashes(char *path);

/* Removes each "name/.." in place, ignoring symbolic links. */
void tmxi_path_cancel_dots(char *path);

/* Like tmxi_path_cancel_dots, and also removes "." parts and doubled or trailing slashes. */
void tmxi_path_clean(char *path);
