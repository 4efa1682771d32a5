/* The files that the library reads: through a context's callbacks, or where `vfs` is NULL, on the
 * disk. The first five calls are described at their twins in os/file.h and os/folder.h. */
#pragma once

#include "base/os/folder.h"

typedef tmxc_file_callbacks tmxi_vfs;

tmxi_file_kind tmxi_vfs_kind_of(const tmxi_vfs *vfs, const char *path);
uint64_t tmxi_vfs_version(const tmxi_vfs *vfs, const char *path);
bool tmxi_vfs_read(const tmxi_vfs *vfs, const char *path, tmxi_buffer *bytes, tmxc_error *error);
size_t tmxi_vfs_read_head(const tmxi_vfs *vfs, const char *path, char *head, size_t size);
bool tmxi_vfs_list(const tmxi_vfs *vfs, const char *folder, tmxi_listing *listing,
                   tmxc_error *error);

/* Each gives a file's clean path, which on the disk is absolute: the first with the links among its
 * folders resolved, and the second without. It is for free(), and NULL when memory is out. */
char *tmxi_vfs_place(const tmxi_vfs *vfs, const char *file);
char *tmxi_vfs_absolute(const tmxi_vfs *vfs, const char *file);

typedef struct {
    char *path;      /* For free(); NULL if there is no such file. */
    bool has_rivals; /* Other files in its folder match too. */
} tmxi_found_file;

/* Looks in the folder of `file`, then in each folder above it, for a file called `name`. "*.ext"
 * takes the first by name of that extension. */
bool tmxi_vfs_find_above(const tmxi_vfs *vfs, const char *file, const char *name,
                         tmxi_found_file *found, tmxc_error *error);
