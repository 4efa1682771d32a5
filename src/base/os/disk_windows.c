#include "base/os/disk.h"

#ifdef _WIN32

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#include "base/array.h"
#include "base/os/file.h"
#include "base/os/wide.h"
#include "base/path.h"
#include "base/table.h"

enum { LARGEST_TRANSFER = 1 << 24, RENAME_TRIES = 20, RENAME_PAUSE_MS = 50 };

static int last_errno(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return TMXI_IN_USE;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    default:
        return EIO;
    }
}

/* Opens a file or a folder with full sharing, so that no other program is locked out. */
static int open_file(const char *path, DWORD access, DWORD how, tmxi_disk_file *file) {
    wchar_t *wide = tmxi_wide_path(path);
    if (!wide) {
        return ENOMEM;
    }
    file->handle = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                               NULL, how, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    int cause = file->handle == INVALID_HANDLE_VALUE ? last_errno() : 0;
    free(wide);
    return cause;
}

/* Decided by name, since opening a pipe consumes it. NUL and CON become \\.\NUL and \\.\CON. */
static bool is_device(const char *path) {
    wchar_t *wide = tmxi_wide_path(path);
    bool is = wide && wcsncmp(wide, L"\\\\.\\", 4) == 0 && wide[4] && wide[5] != L':';
    free(wide);
    return is;
}

static int get_info(const char *path, BY_HANDLE_FILE_INFORMATION *info) {
    tmxi_disk_file file;
    int cause = is_device(path) ? ENODEV : open_file(path, 0, OPEN_EXISTING, &file);
    if (!cause) {
        cause = GetFileType(file.handle) != FILE_TYPE_DISK      ? ENODEV
                : GetFileInformationByHandle(file.handle, info) ? 0
                                                                : last_errno();
        CloseHandle(file.handle);
    }
    return cause;
}

static uint64_t join(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

tmxi_file_kind tmxi_file_kind_of(const char *path) {
    BY_HANDLE_FILE_INFORMATION info;
    int cause = get_info(path, &info);
    if (cause) {
        return cause == ENODEV ? TMXI_DEVICE : TMXI_MISSING;
    }
    return info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? TMXI_FOLDER : TMXI_FILE;
}

uint64_t tmxi_file_version(const char *path) {
    BY_HANDLE_FILE_INFORMATION info;
    if (get_info(path, &info)) {
        return 0;
    }
    FILETIME changed = info.ftLastWriteTime;
    uint64_t version = tmxi_hash(1, info.dwVolumeSerialNumber);
    version = tmxi_hash(version, join(info.nFileIndexHigh, info.nFileIndexLow));
    version = tmxi_hash(version, join(info.nFileSizeHigh, info.nFileSizeLow));
    return tmxi_hash(version, join(changed.dwHighDateTime, changed.dwLowDateTime)) | 1;
}

/* The name of something that exists, with links followed and in its true case. */
static int final_name(const char *path, char **name) {
    tmxi_disk_file file;
    int cause = open_file(path, 0, OPEN_EXISTING, &file);
    if (cause) {
        return cause;
    }
    DWORD count = GetFinalPathNameByHandleW(file.handle, NULL, 0, 0);
    wchar_t *wide = tmxi_allocate((size_t)count + 1, sizeof *wide);
    if (wide && !(count && GetFinalPathNameByHandleW(file.handle, wide, count + 1, 0))) {
        cause = EIO; /* Some RAM disks and virtual drives cannot tell. */
    } else if (!wide || !(*name = tmxi_narrow_path(wide))) {
        cause = ENOMEM;
    }
    free(wide);
    CloseHandle(file.handle);
    return cause;
}

char *tmxi_file_real_path(const char *path) {
    wchar_t *wide = tmxi_wide_path(path);
    char *full = wide ? tmxi_narrow_path(wide) : NULL;
    free(wide);
    if (!full || is_device(full)) {
        return full;
    }
    /* Resolves the longest prefix that exists, and appends the rest unchanged. */
    for (size_t end = strlen(full); end > tmxi_path_root_size(full); end--) {
        char next = full[end];
        if (next && next != '/') {
            continue;
        }
        char *start = NULL;
        full[end] = '\0';
        int cause = final_name(full, &start);
        full[end] = next;
        if (!cause || cause == ENOMEM) {
            char *real = cause  ? NULL
                         : next ? tmxi_path_join(start, full + end + 1)
                                : tmxi_path_copy(start);
            free(start);
            free(full);
            return real;
        }
    }
    return full;
}

int tmxi_disk_open(const char *path, tmxi_disk_file *file, uint64_t *size) {
    BY_HANDLE_FILE_INFORMATION info;
    int cause = get_info(path, &info);
    if (cause || info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        return cause ? cause : EISDIR;
    }
    *size = join(info.nFileSizeHigh, info.nFileSizeLow);
    return open_file(path, GENERIC_READ, OPEN_EXISTING, file);
}

bool tmxi_disk_is_stream(const char *path) {
    return tmxi_file_kind_of(path) == TMXI_DEVICE;
}

int tmxi_disk_open_stream(const char *path, tmxi_disk_file *file) {
    return open_file(path, GENERIC_WRITE, OPEN_EXISTING, file);
}

/* Best effort: not every file system has access lists or attributes. */
static void copy_permissions(const char *path, const char *old, DWORD attributes) {
    wchar_t *from = tmxi_wide_path(old);
    wchar_t *to = tmxi_wide_path(path);
    DWORD size = 0;
    if (from && to) {
        SetFileAttributesW(to, attributes | FILE_ATTRIBUTE_ARCHIVE);
        GetFileSecurityW(from, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    }
    void *list = size ? tmxi_allocate(size, 1) : NULL;
    if (list && GetFileSecurityW(from, DACL_SECURITY_INFORMATION, list, size, &size)) {
        SetFileSecurityW(to, DACL_SECURITY_INFORMATION, list);
    }
    free(list);
    free(to);
    free(from);
}

int tmxi_disk_create(const char *path, const char *old, bool executable, tmxi_disk_file *file) {
    (void)executable; /* On Windows the extension decides that. */
    BY_HANDLE_FILE_INFORMATION info;
    int old_cause = get_info(old, &info);
    if (old_cause && old_cause != ENOENT) {
        return old_cause;
    }
    if (!old_cause && info.dwFileAttributes & FILE_ATTRIBUTE_READONLY) {
        return TMXI_READ_ONLY;
    }
    int cause = open_file(path, GENERIC_WRITE, CREATE_NEW, file);
    if (!cause && !old_cause) {
        copy_permissions(path, old, info.dwFileAttributes);
    }
    return cause;
}

static DWORD clamp_size(size_t size) {
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

int tmxi_disk_read(tmxi_disk_file file, char *room, size_t size, size_t *count) {
    DWORD done = 0;
    int cause = ReadFile(file.handle, room, clamp_size(size), &done, NULL) ? 0 : last_errno();
    *count = done;
    return cause;
}

int tmxi_disk_write(tmxi_disk_file file, const char *bytes, size_t size, size_t *count) {
    DWORD done = 0;
    int cause = WriteFile(file.handle, bytes, clamp_size(size), &done, NULL) ? 0 : last_errno();
    *count = done;
    return cause;
}

int tmxi_disk_sync(tmxi_disk_file file) {
    bool ok = FlushFileBuffers(file.handle) || GetLastError() == ERROR_INVALID_FUNCTION ||
              GetLastError() == ERROR_NOT_SUPPORTED;
    return ok ? 0 : last_errno();
}

int tmxi_disk_close(tmxi_disk_file file) {
    return CloseHandle(file.handle) ? 0 : last_errno();
}

/* A file that is open cannot be replaced, which Windows reports as a lack of permission. */
static int move(const wchar_t *from, const wchar_t *to) {
    if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        return 0;
    }
    int cause = last_errno();
    if (cause != EACCES) {
        return cause;
    }
    HANDLE exclusive = CreateFileW(to, DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (exclusive == INVALID_HANDLE_VALUE) {
        return last_errno();
    }
    CloseHandle(exclusive);
    return TMXI_IN_USE;
}

/* Virus scanners and indexers hold a file for a moment after it changes, so this retries. */
int tmxi_disk_rename(const char *from, const char *to) {
    wchar_t *wide_from = tmxi_wide_path(from);
    wchar_t *wide_to = tmxi_wide_path(to);
    int cause = wide_from && wide_to ? move(wide_from, wide_to) : ENOMEM;
    for (int tries = 1; cause == TMXI_IN_USE && tries < RENAME_TRIES; tries++) {
        Sleep(RENAME_PAUSE_MS);
        cause = move(wide_from, wide_to);
    }
    free(wide_to);
    free(wide_from);
    return cause;
}

int tmxi_disk_swap(const char *one, const char *other) {
    (void)one, (void)other; /* ReplaceFile leaves the name without a file for a moment. */
    return ENOSYS;
}

void tmxi_disk_sync_folder(const char *path) {
    (void)path; /* Each rename is written through. */
}

/* An open file cannot be replaced, so the lock is a mutex named after the file. */
int tmxi_disk_lock(const char *path, tmxi_disk_file *lock) {
    char name[64];
    snprintf(name, sizeof name, "tmxcollider-%" PRIx64, tmxi_hash_text(0, path));
    lock->handle = CreateMutexA(NULL, FALSE, name);
    if (lock->handle && GetLastError() == ERROR_ALREADY_EXISTS) {
        CloseHandle(lock->handle);
        return TMXI_LOCKED;
    }
    return lock->handle ? 0 : last_errno();
}

void tmxi_disk_remove(const char *path) {
    wchar_t *wide = tmxi_wide_path(path);
    if (wide) {
        DeleteFileW(wide);
    }
    free(wide);
}

int tmxi_disk_make_folder(const char *path) {
    wchar_t *wide = tmxi_wide_path(path);
    int cause = !wide ? ENOMEM : CreateDirectoryW(wide, NULL) ? 0 : last_errno();
    free(wide);
    return cause;
}

long tmxi_disk_process_id(void) {
    return (long)GetCurrentProcessId();
}

#endif
