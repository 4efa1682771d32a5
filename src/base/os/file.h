/* Reading files on the disk. */
#ifndef TMXI_BASE_OS_FILE_H
#define TMXI_BASE_OS_FILE_H

#include "base/buffer.h"
#include "base/error.h"

#define TMXI_MAX_FILE_SIZE 2000000000

typedef enum { TMXI_MISSING, TMXI_FILE, TMXI_FOLDER, TMXI_DEVICE } tmxi_file_kind;

/* What a path leads to, through symbolic links. A pipe counts as a device. */
tmxi_file_kind tmxi_file_kind_of(const char *path);

/* A number that tells one file from another, and changes when the file does; 0 if it is missing. */
uint64_t tmxi_file_version(const char *path);

/* Reads a whole regular file into an empty buffer, with a NUL after it. */
bool tmxi_file_read(const char *path, tmxi_buffer *bytes, tmxc_error *error);

/* Reads up to `size` bytes from the start of a regular file, and gives their number; 0 if it cannot
 * be read. */
size_t tmxi_file_read_head(const char *path, char *head, size_t size);

typedef struct {
    const char *bytes;
    size_t size;
} tmxi_slice;

/* The content of a file, which lies in several places in memory. */
typedef struct {
    const tmxi_slice *items;
    size_t count;
} tmxi_slices;

/* Whether `path` is a regular file that holds exactly these bytes. */
bool tmxi_file_holds(const char *path, const char *bytes, size_t size);
bool tmxi_file_holds_slices(const char *path, tmxi_slices content);

/* The one absolute name of a path that need not exist, with every symbolic link followed; for
 * free(). NULL when memory is out. */
char *tmxi_file_real_path(const char *path);

/* Fails, for a file of more than TMXI_MAX_FILE_SIZE bytes. */
static inline bool tmxi_file_too_large(const char *path, tmxc_error *error) {
    return TMXI_FAIL(error, TMXI_OVER_LIMIT, path,
                     "the file is over the limit of 2 GB; split or compress the map");
}

#endif
