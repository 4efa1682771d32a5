/* Atomic saving: at every moment a file has all of its old content or all of its new. */
#pragma once

#include "base/os/file.h"

typedef struct {
    /* If set, saving fails unless the file still holds these bytes, so no other save is lost. */
    const tmxi_buffer *expected;
    bool executable; /* The mode of a new file. An old file keeps its own. */
} tmxi_save_options;

/* Writes a temporary file in the same folder, syncs it and renames it over `path`, following a
 * symbolic link and making missing folders. A read-only file is refused; a device, a pipe or
 * /dev/fd/N is written to directly. */
bool tmxi_save(const char *path, tmxi_slices content, tmxi_save_options options, tmxc_error *error);

typedef struct {
    const char *path, *bytes;
    size_t size;
} tmxi_saved_file;

/* Saves files that belong together: none is renamed until all are written and synced. */
bool tmxi_save_all(const tmxi_saved_file *files, size_t count, tmxc_error *error);
