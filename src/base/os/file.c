#include "base/os/file.h"

#include <errno.h>

#include "base/os/disk.h"
#include "base/os/folder.h"

static bool fail_to_find(const char *path, tmxc_error *error) {
    tmxi_buffer variant = {0};
    tmxi_put_case_variant(&variant, path);
    if (variant.size) {
        tmxi_error_set(error, TMXI_ABOUT(TMXI_FILE_MISSING, .file = path),
                       "no such file, but %s differs only in letter case; rename one to match",
                       tmxi_buffer_text(&variant));
    } else {
        tmxi_error_set(error, TMXI_ABOUT(TMXI_FILE_MISSING, .file = path),
                       "no such file; check the path");
    }
    tmxi_error_free_text(error, &variant);
    return false;
}

static bool fail_to_read(const char *path, int cause, tmxc_error *error) {
    switch (cause) {
    case ENOMEM:
        return tmxi_no_memory(error);
    case ENOENT:
        return fail_to_find(path, error);
    case EISDIR:
        return TMXI_FAIL(error, TMXI_FILE_UNREADABLE, path, "this is a folder; name a file in it");
    case ENODEV:
        return TMXI_FAIL(error, TMXI_FILE_UNREADABLE, path,
                         "this is a device or a pipe; name a regular file");
    case EFBIG:
        return tmxi_file_too_large(path, error);
    case TMXI_IN_USE:
        return TMXI_FAIL(error, TMXI_FILE_UNREADABLE, path,
                         "another program has locked the file; close it there");
    default:
        return TMXI_FAIL(error, TMXI_FILE_UNREADABLE, path,
                         "cannot read it (%s); check the path and its permissions",
                         strerror(cause));
    }
}

static int read_all(tmxi_disk_file file, size_t expected, tmxi_buffer *bytes) {
    int cause = 0;
    for (size_t count = 1; count && !cause;) {
        size_t wanted = bytes->size < expected ? expected - bytes->size : 64;
        char *room = tmxi_buffer_room(bytes, wanted);
        cause = room ? tmxi_disk_read(file, room, wanted, &count) : ENOMEM;
        if (!cause && (bytes->size += count) > TMXI_MAX_FILE_SIZE) {
            cause = EFBIG;
        }
    }
    return cause;
}

bool tmxi_file_read(const char *path, tmxi_buffer *bytes, tmxc_error *error) {
    tmxi_disk_file file;
    uint64_t size = 0;
    int cause = tmxi_disk_open(path, &file, &size);
    if (cause) {
        return fail_to_read(path, cause, error);
    }
    cause = size > TMXI_MAX_FILE_SIZE ? EFBIG : read_all(file, (size_t)size, bytes);
    tmxi_disk_close(file);
    if (cause) {
        tmxi_buffer_free(bytes);
        return fail_to_read(path, cause, error);
    }
    tmxi_buffer_text(bytes);
    return true;
}

size_t tmxi_file_read_head(const char *path, char *head, size_t size) {
    tmxi_disk_file file;
    uint64_t file_size = 0;
    if (tmxi_disk_open(path, &file, &file_size)) {
        return 0;
    }
    size_t done = 0;
    size_t count = 0;
    while (done < size && !tmxi_disk_read(file, head + done, size - done, &count) && count) {
        done += count;
    }
    tmxi_disk_close(file);
    return done;
}

static bool continues_with(tmxi_disk_file file, tmxi_slice slice) {
    char block[1 << 15];
    for (size_t count = 0; slice.size; slice.bytes += count, slice.size -= count) {
        if (tmxi_disk_read(file, block, slice.size < sizeof block ? slice.size : sizeof block,
                           &count) ||
            !count || memcmp(block, slice.bytes, count) != 0) {
            return false;
        }
    }
    return true;
}

bool tmxi_file_holds_slices(const char *path, tmxi_slices content) {
    tmxi_disk_file file;
    uint64_t left = 0;
    if (tmxi_disk_open(path, &file, &left)) {
        return false;
    }
    for (size_t i = 0; i < content.count; i++) {
        left -= content.items[i].size;
    }
    bool same = !left;
    for (size_t i = 0; same && i < content.count; i++) {
        same = continues_with(file, content.items[i]);
    }
    char more = 0; /* It may have grown meanwhile. */
    size_t count = 0;
    same = same && !tmxi_disk_read(file, &more, 1, &count) && !count;
    tmxi_disk_close(file);
    return same;
}

bool tmxi_file_holds(const char *path, const char *bytes, size_t size) {
    return tmxi_file_holds_slices(path, (tmxi_slices){&(tmxi_slice){bytes, size}, 1});
}
