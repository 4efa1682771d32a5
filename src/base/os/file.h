/* Reading files on the disk. */
#pragma once

#include "base/error.h"

#define TMXI_MAX_FILE_SIZE 2000000000

typedef enum { TMXI_MISSING, TMXI_FILE, TMXI_FOLDER, TMXI_DEVICE } tmxi_file_kind;

/* What a path leads to, through symbolic links. A pipe counts as a device. */
tmxi_file_kind tmxi_file_kind_of(const char *path);

/* A hash of a file's identity, size and modification time; 0 if the file is missing. */
uint64_t tmxi_file_version(const char *path);

/* Reads a whole regular file into an empty buffer, with a NUL after it. */
bool tmxi_file_read(const char *path, tmxi_buffer *bytes, tmxc_error *error);

/* Reads up to `size` bytes from the start of a regular file, and returns their number; 0 if it
 * cannot be read. */
size_t tmxi_file_read_head(const char *path, char *head, size_t size);

typedef struct {
    const char *bytes;
    size_t size;
} tmxi_slice;

/* A file's content as a list of memory ranges, like an iovec. */
typedef struct {
    const tmxi_slice *items;
    size_t count;
} tmxi_slices;

/* Whether `path` is a regular file that holds exactly these bytes. */
bool tmxi_file_holds(const char *path, const char *bytes, size_t size);
bool tmxi_file_holds_slices(const char *path, tmxi_slices content);

/* The canonical absolute form of a path that need not exist, with symbolic links resolved. The
 * caller frees it. NULL when out of memory. */
char *tmxi_file_real_path(const char *path);

/* Sets the error for a file of more than TMXI_MAX_FILE_SIZE bytes, and returns false. */
static inline bool tmxi_file_too_large(const char *path, tmxc_error *error) {
    return TMXI_FAIL(error, TMXI_OVER_LIMIT, path,
                     "the file is over the limit of 2 GB; split or compress the map");
}
