#include "base/save.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

/* The helpers give 0 or the cause of their failure: an errno value, or one of these. */
enum { CHANGED = -1, READ_ONLY = -2 };

static int write_all(int file, const char *bytes, size_t size) {
    while (size) {
        ssize_t count = write(file, bytes, size);
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        if (count > 0) {
            bytes += count;
            size -= (size_t)count;
        }
    }
    return 0;
}

static int write_device(const char *path, const char *bytes, size_t size) {
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }
    int cause = write_all(file, bytes, size);
    return close(file) != 0 && !cause ? errno : cause;
}

/* Makes the folders that lead to `path`, which is absolute. */
static int make_folders(char *path) {
    int cause = 0;
    for (char *slash = path; !cause && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (tmxi_file_kind_of(path) == TMXI_MISSING && mkdir(path, 0777) != 0 && errno != EEXIST) {
            cause = errno;
        }
        *slash = '/';
    }
    return cause;
}

static int open_sibling(const char *folder, mode_t mode, tmxi_buffer *name) {
    int file = -1;
    errno = EEXIST;
    for (int attempt = 0; file < 0 && errno == EEXIST && attempt < 1000; attempt++) {
        name->size = 0;
        tmxi_put_format(name, "%s/.tmxcollider-%ld-%d.tmp", folder, (long)getpid(), attempt);
        if (!*tmxi_buffer_text(name)) {
            errno = ENOMEM;
            return -1;
        }
        file = open(name->data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    }
    return file;
}

/* Not every user may give a file away, and not every file system has modes: both are tries. */
static void copy_ownership(int file, const struct stat *old) {
    bool owned = fchown(file, old->st_uid, old->st_gid) == 0;
    owned = owned || fchown(file, (uid_t)-1, old->st_gid) == 0;
    fchmod(file, old->st_mode & (owned ? 07777 : 0777));
}

static int fill(int file, const char *bytes, size_t size) {
    int cause = write_all(file, bytes, size);
    if (!cause && fsync(file) != 0 && errno != EINVAL && errno != ENOTSUP) {
        cause = errno;
    }
    return close(file) != 0 && !cause ? errno : cause;
}

static void sync_folder(const char *folder) {
    int file = open(folder, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        fsync(file);
        close(file);
    }
}

static int replace(const char *path, const char *folder, const char *bytes, size_t size,
                   tmxi_save_options options) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT) {
        return errno;
    }
    if (exists && (!(old.st_mode & 0222) || access(path, W_OK) != 0)) {
        return READ_ONLY;
    }
    mode_t mode = options.executable ? 0777 : 0666;
    tmxi_buffer sibling = {0};
    int file = open_sibling(folder, exists ? old.st_mode & 0777 : mode, &sibling);
    int cause = errno;
    if (file >= 0) {
        if (exists) {
            copy_ownership(file, &old);
        }
        cause = fill(file, bytes, size);
        /* Looked at last, after the slow sync, to leave an editor the least time to slip in. */
        const tmxi_buffer *expected = options.expected;
        if (!cause && expected && !tmxi_file_holds(path, expected->data, expected->size)) {
            cause = CHANGED;
        }
        if (!cause && rename(sibling.data, path) != 0) {
            cause = errno;
        }
        if (cause) {
            unlink(sibling.data);
        } else {
            sync_folder(folder);
        }
    }
    tmxi_buffer_free(&sibling);
    return cause;
}

static int write_file(const char *path, const char *bytes, size_t size, tmxi_save_options options) {
    char *real = tmxi_file_real_path(path);
    char *folder = real ? tmxi_path_folder(real) : NULL;
    int cause = folder ? make_folders(real) : ENOMEM;
    if (folder && !cause) {
        cause = replace(real, folder, bytes, size, options);
    }
    free(folder);
    free(real);
    return cause;
}

bool tmxi_save(const char *path, const char *bytes, size_t size, tmxi_save_options options,
               tmxi_error *error) {
    tmxi_file_kind kind = tmxi_file_kind_of(path);
    int cause = EISDIR;
    if (kind == TMXI_DEVICE) {
        cause = write_device(path, bytes, size);
    } else if (kind != TMXI_FOLDER && *tmxi_path_name(path)) {
        cause = write_file(path, bytes, size, options);
    }
    switch (cause) {
    case 0:
        return true;
    case ENOMEM:
        return tmxi_no_memory(error);
    case EISDIR:
        return TMXI_FAIL(error, TMXI_WRITE, "%s: this is a folder; name a file in it", path);
    case READ_ONLY:
        return TMXI_FAIL(error, TMXI_WRITE,
                         "%s: the file is read-only and was left alone; make it writable", path);
    case CHANGED:
        return TMXI_FAIL(error, TMXI_WRITE,
                         "%s: the file changed after it was read and was left alone; run again",
                         path);
    default:
        return TMXI_FAIL(error, TMXI_WRITE,
                         "%s: cannot write it (%s); check the path, the folder's permissions and "
                         "the free space",
                         path, strerror(cause));
    }
}
