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

enum { LARGEST_PIECE = 1 << 24, RENAME_TRIES = 20, RENAME_PAUSE_MS = 50 };

static int last_cause(void) {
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

/* Locks nobody out. Folders open too. */
static int open_file(const char *path, DWORD access, DWORD how, tmxi_disk_file *file) {
    wchar_t *wide = tmxi_wide_path(path);
    if (!wide) {
        return ENOMEM;
    }
    file->handle = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                               NULL, how, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    int cause = file->handle == INVALID_HANDLE_VALUE ? last_cause() : 0;
    free(wide);
    return cause;
}

/* Told by its name, since opening a pipe uses it up. NUL and CON become \\.\NUL and \\.\CON. */
static bool is_device(const char *path) {
    wchar_t *wide = tmxi_wide_path(path);
    bool is = wide && wcsncmp(wide, L"\\\\.\\", 4) == 0 && wide[4] && wide[5] != L':';
    free(wide);
    return is;
}

static int look_at(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    tmxi_disk_file file;
    int cause = is_device(path) ? ENODEV : open_file(path, 0, OPEN_EXISTING, &file);
    if (!cause) {
        cause = GetFileType(file.handle) != FILE_TYPE_DISK       ? ENODEV
                : GetFileInformationByHandle(file.handle, facts) ? 0
                                                                 : last_cause();
        CloseHandle(file.handle);
    }
    return cause;
}

static uint64_t join(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

tmxi_file_kind tmxi_file_kind_of(const char *path) {
    BY_HANDLE_FILE_INFORMATION facts;
    int cause = look_at(path, &facts);
    if (cause) {
        return cause == ENODEV ? TMXI_DEVICE : TMXI_MISSING;
    }
    return facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? TMXI_FOLDER : TMXI_FILE;
}

uint64_t tmxi_file_version(const char *path) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (look_at(path, &facts)) {
        return 0;
    }
    FILETIME changed = facts.ftLastWriteTime;
    uint64_t version = tmxi_hash(1, facts.dwVolumeSerialNumber);
    version = tmxi_hash(version, join(facts.nFileIndexHigh, facts.nFileIndexLow));
    version = tmxi_hash(version, join(facts.nFileSizeHigh, facts.nFileSizeLow));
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
    /* The longest start of it that exists is resolved, and the rest is added as it is. */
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
    BY_HANDLE_FILE_INFORMATION facts;
    int cause = look_at(path, &facts);
    if (cause || facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        return cause ? cause : EISDIR;
    }
    *size = join(facts.nFileSizeHigh, facts.nFileSizeLow);
    return open_file(path, GENERIC_READ, OPEN_EXISTING, file);
}

bool tmxi_disk_is_stream(const char *path) {
    return tmxi_file_kind_of(path) == TMXI_DEVICE;
}

int tmxi_disk_open_stream(const char *path, tmxi_disk_file *file) {
    return open_file(path, GENERIC_WRITE, OPEN_EXISTING, file);
}

/* Not every file system has access lists or attributes: both are tries. */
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
    (void)executable; /* Its name decides that. */
    BY_HANDLE_FILE_INFORMATION facts;
    int absence = look_at(old, &facts);
    if (absence && absence != ENOENT) {
        return absence;
    }
    if (!absence && facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY) {
        return TMXI_READ_ONLY;
    }
    int cause = open_file(path, GENERIC_WRITE, CREATE_NEW, file);
    if (!cause && !absence) {
        copy_permissions(path, old, facts.dwFileAttributes);
    }
    return cause;
}

static DWORD piece(size_t size) {
    return size < LARGEST_PIECE ? (DWORD)size : LARGEST_PIECE;
}

int tmxi_disk_read(tmxi_disk_file file, char *room, size_t size, size_t *count) {
    DWORD done = 0;
    int cause = ReadFile(file.handle, room, piece(size), &done, NULL) ? 0 : last_cause();
    *count = done;
    return cause;
}

int tmxi_disk_write(tmxi_disk_file file, const char *bytes, size_t size, size_t *count) {
    DWORD done = 0;
    int cause = WriteFile(file.handle, bytes, piece(size), &done, NULL) ? 0 : last_cause();
    *count = done;
    return cause;
}

int tmxi_disk_sync(tmxi_disk_file file) {
    bool ok = FlushFileBuffers(file.handle) || GetLastError() == ERROR_INVALID_FUNCTION ||
              GetLastError() == ERROR_NOT_SUPPORTED;
    return ok ? 0 : last_cause();
}

int tmxi_disk_close(tmxi_disk_file file) {
    return CloseHandle(file.handle) ? 0 : last_cause();
}

/* A file that is open cannot be replaced, which Windows reports as a lack of permission. */
static int move(const wchar_t *from, const wchar_t *to) {
    if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        return 0;
    }
    int cause = last_cause();
    if (cause != EACCES) {
        return cause;
    }
    HANDLE alone = CreateFileW(to, DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (alone == INVALID_HANDLE_VALUE) {
        return last_cause();
    }
    CloseHandle(alone);
    return TMXI_IN_USE;
}

/* Virus scanners and indexers hold a file for a moment after it changes, so they are waited for. */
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

/* A file that is held open cannot be replaced, so the lock is an object that is named after it. */
int tmxi_disk_lock(const char *path, tmxi_disk_file *lock) {
    char name[64];
    snprintf(name, sizeof name, "tmxcollider-%" PRIx64, tmxi_hash_text(0, path));
    lock->handle = CreateMutexA(NULL, FALSE, name);
    if (lock->handle && GetLastError() == ERROR_ALREADY_EXISTS) {
        CloseHandle(lock->handle);
        return TMXI_LOCKED;
    }
    return lock->handle ? 0 : last_cause();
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
    int cause = !wide ? ENOMEM : CreateDirectoryW(wide, NULL) ? 0 : last_cause();
    free(wide);
    return cause;
}

long tmxi_disk_process_id(void) {
    return (long)GetCurrentProcessId();
}

#endif
