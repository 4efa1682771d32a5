/* The system calls beneath file.c and save.c. disk_posix.c and disk_windows.c each implement them,
 * and also tmxi_file_kind_of, tmxi_file_version and tmxi_file_real_path. An int result is 0 or an
 * errno value. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Failures that errno has no value for. */
enum { TMXI_READ_ONLY = -1, TMXI_IN_USE = -2, TMXI_LOCKED = -3 };

typedef union {
    int descriptor;
    void *handle;
} tmxi_disk_file;

/* Opens a regular file for reading. EISDIR for a folder, and ENODEV for a device or a pipe. */
int tmxi_disk_open(const char *path, tmxi_disk_file *file, uint64_t *size);

/* Whether a path must be written in place instead of replaced: a device, a pipe, or a name such as
 * /dev/fd/3 for an open descriptor, which may be a file that a shell appends to. */
bool tmxi_disk_is_stream(const char *path);

/* Opens such a path for writing. */
int tmxi_disk_open_stream(const char *path, tmxi_disk_file *file);

/* Creates `path` as the future replacement of `old`, whose permissions it copies if that exists.
 * TMXI_READ_ONLY if `old` is not writable. */
int tmxi_disk_create(const char *path, const char *old, bool executable, tmxi_disk_file *file);

/* Each may handle fewer than `size` bytes. A read counts 0 at the end of the file. */
int tmxi_disk_read(tmxi_disk_file file, char *room, size_t size, size_t *count);
int tmxi_disk_write(tmxi_disk_file file, const char *bytes, size_t size, size_t *count);

int tmxi_disk_sync(tmxi_disk_file file);
int tmxi_disk_close(tmxi_disk_file file);

/* Replaces `to` atomically. */
int tmxi_disk_rename(const char *from, const char *to);

/* Exchanges two files atomically. Not every system or file system can. */
int tmxi_disk_swap(const char *one, const char *other);

/* Makes the renames in a folder survive a power cut, where possible. */
void tmxi_disk_sync_folder(const char *path);

/* Takes an advisory lock on a real path until `lock` is closed. TMXI_LOCKED if another caller holds
 * it; any other failure means that the file cannot be locked. */
int tmxi_disk_lock(const char *path, tmxi_disk_file *lock);

void tmxi_disk_remove(const char *path);
int tmxi_disk_make_folder(const char *path);

/* Used to give temporary files unique names. */
long tmxi_disk_process_id(void);
