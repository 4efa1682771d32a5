/* The system calls beneath file.c and save.c. disk_posix.c and disk_windows.c each implement them,
 * and also tmxi_file_kind_of, tmxi_file_version and tmxi_file_real_path. A call that gives an int
 * gives 0, or the cause of its failure as an errno value. */
#ifndef TMXI_BASE_OS_DISK_H
#define TMXI_BASE_OS_DISK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Causes that errno has no value for. */
enum { TMXI_READ_ONLY = -1, TMXI_IN_USE = -2, TMXI_LOCKED = -3 };

typedef union {
    int descriptor;
    void *handle;
} tmxi_disk_file;

/* Opens a regular file for reading. EISDIR for a folder, and ENODEV for a device or a pipe. */
int tmxi_disk_open(const char *path, tmxi_disk_file *file, uint64_t *size);

/* Whether a path is written to as it is: a device, a pipe, or a name such as /dev/fd/3 for what the
 * process has open, which may be a file that a shell appends to. */
bool tmxi_disk_is_stream(const char *path);

/* Opens one of those for writing. */
int tmxi_disk_open_stream(const char *path, tmxi_disk_file *file);

/* Makes the new file `path`, which is to replace `old`, with the permissions of that if it exists.
 * TMXI_READ_ONLY if those forbid it. */
int tmxi_disk_create(const char *path, const char *old, bool executable, tmxi_disk_file *file);

/* Each may handle fewer than `size` bytes. A read counts 0 at the end of the file. */
int tmxi_disk_read(tmxi_disk_file file, char *room, size_t size, size_t *count);
int tmxi_disk_write(tmxi_disk_file file, const char *bytes, size_t size, size_t *count);

int tmxi_disk_sync(tmxi_disk_file file);
int tmxi_disk_close(tmxi_disk_file file);

/* Replaces `to` in one step. */
int tmxi_disk_rename(const char *from, const char *to);

/* Gives two files each other's names in one step. Not every system or disk can. */
int tmxi_disk_swap(const char *one, const char *other);

/* Makes the renames in a folder outlast a power cut, if it can. */
void tmxi_disk_sync_folder(const char *path);

/* Keeps other callers from a file until `lock` is closed, and gives them TMXI_LOCKED. `path` is its
 * real one. Any other failure means that it cannot be locked. */
int tmxi_disk_lock(const char *path, tmxi_disk_file *lock);

void tmxi_disk_remove(const char *path);
int tmxi_disk_make_folder(const char *path);

/* Tells this process's scratch files from another's. */
long tmxi_disk_process_id(void);

#endif
