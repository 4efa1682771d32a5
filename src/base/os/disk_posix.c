#ifdef __linux__
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): it declares renameat2 */
#elif defined(__FreeBSD__) || defined(__NetBSD__) || defined(__OpenBSD__) || defined(__DragonFly__)
#undef _XOPEN_SOURCE /* It hides flock. */
#endif

#include "base/os/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/number.h"
#include "base/os/file.h"
#include "base/path.h"
#include "base/table.h"
#include "base/text.h"

enum { MAX_LINKS = 40 };

tmxi_file_kind tmxi_file_kind_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        /* An I/O error does not mean that the file is missing. Reading it will report the cause. */
        return errno == EIO || errno == ESTALE || errno == ETIMEDOUT || errno == ENOMEM
                   ? TMXI_FILE
                   : TMXI_MISSING;
    }
    if (S_ISDIR(status.st_mode)) {
        return TMXI_FOLDER;
    }
    return S_ISREG(status.st_mode) ? TMXI_FILE : TMXI_DEVICE;
}

uint64_t tmxi_file_version(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
#ifdef __APPLE__
    struct timespec changed = status.st_ctimespec;
#else
    struct timespec changed = status.st_ctim;
#endif
    uint64_t version = tmxi_hash(tmxi_hash(1, (uint64_t)status.st_dev), status.st_ino);
    version = tmxi_hash(version, (uint64_t)status.st_size);
    return tmxi_hash(tmxi_hash(version, (uint64_t)changed.tv_sec), (uint64_t)changed.tv_nsec) | 1;
}

/* Moves the first component of `rest` to the end of `done`. A symlink is replaced by its target. */
static void resolve_part(tmxi_buffer *done, tmxi_buffer *rest, int *links) {
    const char *part = tmxi_buffer_text(rest);
    size_t size = strcspn(part, "/");
    tmxi_buffer later = {0};
    size_t parent_size = done->size;
    if (size == 2 && tmxi_starts_with(part, "..")) {
        while (done->size && done->data[--done->size] != '/') {
        }
    } else if (size > 1 || (size == 1 && part[0] != '.')) {
        tmxi_put(done, "/");
        tmxi_put_bytes(done, part, size);
        char target[PATH_MAX];
        ssize_t count = readlink(tmxi_buffer_text(done), target, sizeof target);
        if (count > 0 && ++*links <= MAX_LINKS) {
            done->size = target[0] == '/' ? 0 : parent_size;
            tmxi_put_bytes(&later, target, (size_t)count);
            tmxi_put(&later, "/");
        }
    }
    tmxi_put(&later, part + size + (part[size] != '\0'));
    done->failed |= rest->failed || later.failed;
    tmxi_buffer_free(rest);
    *rest = later;
}

char *tmxi_file_real_path(const char *path) {
    tmxi_buffer done = {0};
    tmxi_buffer rest = {0};
    char here[PATH_MAX];
    if (!tmxi_path_is_absolute(path)) {
        if (!getcwd(here, sizeof here)) {
            return tmxi_path_copy(path);
        }
        tmxi_put(&done, tmxi_same(here, "/") ? "" : here);
    }
    tmxi_put(&rest, path);
    done.failed |= rest.failed;
    for (int links = 0; rest.size && !done.failed;) {
        resolve_part(&done, &rest, &links);
    }
    tmxi_buffer_free(&rest);
    tmxi_put(&done, done.size ? "" : "/");
    return tmxi_buffer_take(&done);
}

static int open_file(const char *path, int flags, mode_t mode, tmxi_disk_file *file) {
    file->descriptor = open(path, flags | O_CLOEXEC, mode);
    return file->descriptor < 0 ? errno : 0;
}

/* Opening a pipe or a device can block or have side effects, so stat comes first. */
int tmxi_disk_open(const char *path, tmxi_disk_file *file, uint64_t *size) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno;
    }
    if (!S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? EISDIR : ENODEV;
    }
    *size = (uint64_t)status.st_size;
    return open_file(path, O_RDONLY | O_NONBLOCK, 0, file);
}

/* The file descriptor behind a path such as /dev/stdout or /dev/fd/3, or -1. */
static int descriptor_named(const char *path) {
    if (tmxi_same(path, "/dev/stdout") || tmxi_same(path, "/dev/stderr")) {
        return tmxi_same(path, "/dev/stdout") ? STDOUT_FILENO : STDERR_FILENO;
    }
    if (!tmxi_starts_with(path, "/dev/fd/") && !tmxi_starts_with(path, "/proc/self/fd/")) {
        return -1;
    }
    const char *name = strstr(path, "fd/") + strlen("fd/");
    double number = 0;
    return tmxi_number_read_whole(name, strlen(name), 0, INT_MAX, &number) ? (int)number : -1;
}

bool tmxi_disk_is_stream(const char *path) {
    return descriptor_named(path) >= 0 || tmxi_file_kind_of(path) == TMXI_DEVICE;
}

int tmxi_disk_open_stream(const char *path, tmxi_disk_file *file) {
    int named = descriptor_named(path);
    if (named < 0) {
        return open_file(path, O_WRONLY, 0, file);
    }
    file->descriptor = fcntl(named, F_DUPFD_CLOEXEC, 0);
    return file->descriptor < 0 ? errno : 0;
}

/* Best effort: chown may be forbidden, and some file systems have no permission bits. */
static void copy_ownership(int file, const struct stat *old) {
    bool owned = fchown(file, old->st_uid, old->st_gid) == 0;
    owned = owned || fchown(file, (uid_t)-1, old->st_gid) == 0;
    fchmod(file, old->st_mode & (owned ? 07777 : 0777));
}

int tmxi_disk_create(const char *path, const char *old, bool executable, tmxi_disk_file *file) {
    int flags = O_WRONLY | O_CREAT | O_EXCL;
    struct stat status;
    if (stat(old, &status) != 0) {
        return errno == ENOENT ? open_file(path, flags, executable ? 0777 : 0666, file) : errno;
    }
    if (!(status.st_mode & 0222) || access(old, W_OK) != 0) {
        return TMXI_READ_ONLY;
    }
    int cause = open_file(path, flags, status.st_mode & 0777, file);
    if (!cause) {
        copy_ownership(file->descriptor, &status);
    }
    return cause;
}

int tmxi_disk_read(tmxi_disk_file file, char *room, size_t size, size_t *count) {
    ssize_t done;
    do {
        done = read(file.descriptor, room, size);
    } while (done < 0 && errno == EINTR);
    *count = done < 0 ? 0 : (size_t)done;
    return done < 0 ? errno : 0;
}

int tmxi_disk_write(tmxi_disk_file file, const char *bytes, size_t size, size_t *count) {
    ssize_t done = write(file.descriptor, bytes, size);
    *count = done < 0 ? 0 : (size_t)done;
    return done < 0 && errno != EINTR ? errno : 0;
}

int tmxi_disk_sync(tmxi_disk_file file) {
    return fsync(file.descriptor) != 0 && errno != EINVAL && errno != ENOTSUP ? errno : 0;
}

int tmxi_disk_close(tmxi_disk_file file) {
    return close(file.descriptor) != 0 ? errno : 0;
}

int tmxi_disk_rename(const char *from, const char *to) {
    return rename(from, to) != 0 ? errno : 0;
}

int tmxi_disk_swap(const char *one, const char *other) {
#if defined(RENAME_EXCHANGE)
    return renameat2(AT_FDCWD, one, AT_FDCWD, other, RENAME_EXCHANGE) != 0 ? errno : 0;
#elif defined(RENAME_SWAP)
    return renamex_np(one, other, RENAME_SWAP) != 0 ? errno : 0;
#else
    (void)one, (void)other;
    return ENOSYS;
#endif
}

void tmxi_disk_sync_folder(const char *path) {
    tmxi_disk_file folder;
    if (!open_file(path, O_RDONLY, 0, &folder)) {
        tmxi_disk_sync(folder);
        tmxi_disk_close(folder);
    }
}

int tmxi_disk_lock(const char *path, tmxi_disk_file *lock) {
    uint64_t size = 0;
    int cause = tmxi_disk_open(path, lock, &size);
    if (!cause && flock(lock->descriptor, LOCK_EX | LOCK_NB) != 0) {
        cause = errno == EWOULDBLOCK ? TMXI_LOCKED : errno;
        tmxi_disk_close(*lock);
    }
    return cause;
}

void tmxi_disk_remove(const char *path) {
    unlink(path);
}

int tmxi_disk_make_folder(const char *path) {
    return mkdir(path, 0777) != 0 ? errno : 0;
}

long tmxi_disk_process_id(void) {
    return (long)getpid();
}
