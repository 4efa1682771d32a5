#include "base/save.h"

#include <errno.h>
#include <stdlib.h>

#include "base/disk.h"
#include "base/file.h"
#include "base/path.h"

/* The helpers give 0 or the cause of their failure: one of those in disk.h, or this. */
enum { CHANGED = -100 };

/* Closes the file, come what may. */
static int fill(tmxi_disk_file file, const char *bytes, size_t size, bool sync) {
    int cause = 0;
    for (size_t done = 0, count = 0; !cause && done < size; done += count) {
        cause = tmxi_disk_write(file, bytes + done, size - done, &count);
    }
    if (!cause && sync) {
        cause = tmxi_disk_sync(file);
    }
    int closing = tmxi_disk_close(file);
    return cause ? cause : closing;
}

static int write_device(const char *path, const char *bytes, size_t size) {
    tmxi_disk_file file;
    int cause = tmxi_disk_open_device(path, &file);
    return cause ? cause : fill(file, bytes, size, false);
}

/* Makes the folders that lead to `path`, which is absolute. */
static int make_folders(char *path) {
    int cause = 0;
    for (char *slash = path + tmxi_path_root_size(path); !cause && (slash = strchr(slash, '/'));) {
        *slash = '\0';
        if (tmxi_file_kind_of(path) == TMXI_MISSING) {
            cause = tmxi_disk_make_folder(path);
            cause = cause == EEXIST ? 0 : cause;
        }
        *slash++ = '/';
    }
    return cause;
}

static int create_sibling(const char *path, const char *folder, bool executable, tmxi_buffer *name,
                          tmxi_disk_file *file) {
    int cause = EEXIST;
    for (int attempt = 0; cause == EEXIST && attempt < 1000; attempt++) {
        name->size = 0;
        tmxi_put_format(name, "%s/.tmxcollider-%ld-%d.tmp", folder, tmxi_disk_process_id(),
                        attempt);
        cause =
            *tmxi_buffer_text(name) ? tmxi_disk_create(name->data, path, executable, file) : ENOMEM;
    }
    return cause;
}

static int replace(const char *path, const char *folder, const char *bytes, size_t size,
                   tmxi_save_options options) {
    tmxi_buffer sibling = {0};
    tmxi_disk_file file;
    int cause = create_sibling(path, folder, options.executable, &sibling, &file);
    if (!cause) {
        cause = fill(file, bytes, size, true);
        /* Looked at last, after the slow sync, to leave an editor the least time to slip in. */
        const tmxi_buffer *expected = options.expected;
        if (!cause && expected && !tmxi_file_holds(path, expected->data, expected->size)) {
            cause = CHANGED;
        }
        cause = cause ? cause : tmxi_disk_rename(sibling.data, path, folder);
        if (cause) {
            tmxi_disk_remove(sibling.data);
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
    case TMXI_READ_ONLY:
        return TMXI_FAIL(error, TMXI_WRITE,
                         "%s: the file is read-only and was left alone; make it writable", path);
    case TMXI_IN_USE:
        return TMXI_FAIL(
            error, TMXI_WRITE,
            "%s: the file is open in another program and was left alone; close it there", path);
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
