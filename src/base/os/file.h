/* Reading files and looking at folders. */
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
bool tmxi_file_read(const char *path, tmxi_buffer *bytes, tmxi_error *error);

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

/* Looks in the folder of `file`, then in each folder above it, for a file called `name`; "*.ext"
 * takes the first by name of that extension. *found is for free(), and NULL if there is none. */
bool tmxi_file_find_above(const char *file, const char *name, char **found, tmxi_error *error);

/* The number of names in a folder that `pattern` matches. */
size_t tmxi_file_count_matching(const char *folder, const char *pattern);

#endif
