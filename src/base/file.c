#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/table.h"
#include "base/text.h"

enum { MAX_LINKS = 40 };

tmxi_file_kind tmxi_file_kind_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return TMXI_MISSING;
    }
    if (S_ISDIR(status.st_mode)) {
        return TMXI_FOLDER;
    }
    return S_ISREG(status.st_mode) ? TMXI_FILE : TMXI_DEVICE;
}

uint64_t tmxi_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
#ifdef __APPLE__
    struct timespec changed = status.st_ctimespec;
#else
    struct timespec changed = status.st_ctim;
#endif
    uint64_t stamp = tmxi_hash(tmxi_hash(1, (uint64_t)status.st_dev), status.st_ino);
    stamp = tmxi_hash(stamp, (uint64_t)status.st_size);
    return tmxi_hash(tmxi_hash(stamp, (uint64_t)changed.tv_sec), (uint64_t)changed.tv_nsec) | 1;
}

/* Opening a pipe or a device can wait for ever or act on it, so look first. */
static int open_regular(const char *path, size_t *size) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return -1;
    }
    if (!S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : ENODEV;
        return -1;
    }
    if (status.st_size > TMXI_MAX_FILE_SIZE) {
        errno = EFBIG;
        return -1;
    }
    *size = (size_t)status.st_size;
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

static ssize_t read_some(int file, char *room, size_t size) {
    ssize_t count;
    do {
        count = read(file, room, size);
    } while (count < 0 && errno == EINTR);
    return count;
}

static bool fail_to_read(const char *path, int cause, tmxi_error *error) {
    switch (cause) {
    case ENOMEM:
        return tmxi_no_memory(error);
    case ENOENT:
        return TMXI_FAIL(error, TMXI_INPUT, "%s: no such file; check the path", path);
    case EISDIR:
        return TMXI_FAIL(error, TMXI_INPUT, "%s: this is a folder; name a file in it", path);
    case ENODEV:
        return TMXI_FAIL(error, TMXI_INPUT, "%s: this is a device or a pipe; name a regular file",
                         path);
    case EFBIG:
        return TMXI_FAIL(error, TMXI_INPUT,
                         "%s: the file is over the limit of 2 GB; split or compress the map", path);
    default:
        return TMXI_FAIL(error, TMXI_INPUT,
                         "%s: cannot read it (%s); check the path and its "
                         "permissions",
                         path, strerror(cause));
    }
}

bool tmxi_file_read(const char *path, tmxi_buffer *bytes, tmxi_error *error) {
    size_t expected = 0;
    int file = open_regular(path, &expected);
    if (file < 0) {
        return fail_to_read(path, errno, error);
    }
    int cause = 0;
    for (ssize_t count = 1; count > 0 && !cause;) {
        size_t wanted = bytes->size < expected ? expected - bytes->size : 64;
        char *room = tmxi_buffer_room(bytes, wanted);
        count = room ? read_some(file, room, wanted) : -1;
        if (count < 0) {
            cause = room ? errno : ENOMEM;
        } else if ((bytes->size += (size_t)count) > TMXI_MAX_FILE_SIZE) {
            cause = EFBIG;
        }
    }
    close(file);
    if (cause) {
        tmxi_buffer_free(bytes);
        return fail_to_read(path, cause, error);
    }
    tmxi_buffer_text(bytes);
    return true;
}

bool tmxi_file_holds(const char *path, const char *bytes, size_t size) {
    size_t file_size = 0;
    int file = open_regular(path, &file_size);
    if (file < 0) {
        return false;
    }
    char block[1 << 15];
    size_t done = 0;
    ssize_t count = -1;
    while (file_size == size && (count = read_some(file, block, sizeof block)) > 0 &&
           (size_t)count <= size - done && memcmp(block, bytes + done, (size_t)count) == 0) {
        done += (size_t)count;
    }
    close(file);
    return count == 0 && done == size;
}

/* Moves the first part of `rest` to the end of `done`; a link is replaced by what it names. */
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

/* Puts into `first` the least name in `folder` that matches `pattern`, if any does. */
static size_t find_matching(const char *folder, const char *pattern, tmxi_buffer *first) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return 0;
    }
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] != '.' && tmxi_text_matches(pattern, entry->d_name, true) &&
            (!count++ || strcmp(entry->d_name, tmxi_buffer_text(first)) < 0)) {
            first->size = 0;
            tmxi_put(first, entry->d_name);
        }
    }
    closedir(listing);
    return count;
}

size_t tmxi_file_count_matching(const char *folder, const char *pattern) {
    tmxi_buffer first = {0};
    size_t count = find_matching(folder, pattern, &first);
    tmxi_buffer_free(&first);
    return count;
}

static bool find_in(const char *folder, const char *name, char **found) {
    tmxi_buffer match = {0};
    if (name[0] == '*') {
        find_matching(folder, name, &match);
        name = tmxi_buffer_text(&match);
    }
    char *path = tmxi_path_join(folder, name);
    bool ok = path && !match.failed;
    tmxi_buffer_free(&match);
    if (ok && tmxi_file_kind_of(path) == TMXI_FILE) {
        *found = path;
    } else {
        free(path);
    }
    return ok;
}

bool tmxi_file_find_above(const char *file, const char *name, char **found, tmxi_error *error) {
    *found = NULL;
    char *start = tmxi_path_folder(file);
    char *folder = start ? tmxi_file_real_path(start) : NULL;
    free(start);
    bool ok = folder != NULL;
    while (ok && (ok = find_in(folder, name, found)) && !*found) {
        char *slash = strrchr(folder, '/');
        if (!slash || !slash[1]) {
            break;
        }
        slash[slash == folder] = '\0';
    }
    free(folder);
    return ok || tmxi_no_memory(error);
}
