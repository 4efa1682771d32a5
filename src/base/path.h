/* Paths as text. Nothing here touches the disk. On Windows a backslash is as good as a slash. */
#ifndef TMXI_BASE_PATH_H
#define TMXI_BASE_PATH_H

#include <stdbool.h>
#include <stddef.h>

/* The last part of a path, and what follows the last dot of that part ("" if there is none). */
const char *tmxi_path_name(const char *path);
const char *tmxi_path_extension(const char *path);

/* Whether the extension is this one, in any case. */
bool tmxi_path_has_extension(const char *path, const char *extension);

/* The size of a path without its extension and the dot before that. */
size_t tmxi_path_stem_size(const char *path);

/* The size of what an absolute path begins with: "/", and on Windows "C:/" or "//server/share/". */
size_t tmxi_path_root_size(const char *path);

bool tmxi_path_is_absolute(const char *path);

/* Like strcmp, but blind to case on Windows and macOS, as their disks usually are. */
int tmxi_path_compare(const char *one, const char *other);

/* These give new text, for free(), or NULL when memory is out. */
char *tmxi_path_copy(const char *path);
char *tmxi_path_folder(const char *path); /* "." for a bare name. */
char *tmxi_path_join(const char *folder, const char *name);
/* `relative` as seen from the folder of `file`. An absolute path stays as it is. */
char *tmxi_path_beside(const char *file, const char *relative);

/* Puts a slash in place of each backslash. */
void tmxi_path_use_slashes(char *path);

/* Cancels each "name/.." in place, without regard to symbolic links. */
void tmxi_path_cancel_dots(char *path);

/* Likewise, and also drops each "." and each slash that is doubled or last. */
void tmxi_path_clean(char *path);

#endif
