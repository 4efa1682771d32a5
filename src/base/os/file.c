#include "base/os/file.h"

#include <errno.h>
#include <stdlib.h>

#include "base/os/disk.h"
#include "base/os/folder.h"
#include "base/path.h"
#include "base/text.h"

static bool fail_to_find(const char *path, tmxi_error *error) {
    tmxi_buffer variant = {0};
    tmxi_put_case_variant(&variant, path);
    if (variant.failed) {
        tmxi_no_memory(error);
    } else if (variant.size) {
        tmxi_error_set(error, TMXI_INPUT,
                       "%s: no such file, but %s differs only in letter case; rename one to match",
                       path, tmxi_buffer_text(&variant));
    } else {
        tmxi_error_set(error, TMXI_INPUT, "%s: no such file; check the path", path);
    }
    tmxi_buffer_free(&variant);
    return false;
}

static bool fail_to_read(const char *path, int cause, tmxi_error *error) {
    switch (cause) {
    case ENOMEM:
        return tmxi_no_memory(error);
    case ENOENT:
        return fail_to_find(path, error);
    case EISDIR:
        return TMXI_FAIL(error, TMXI_INPUT, "%s: this is a folder; name a file in it", path);
    case ENODEV:
        return TMXI_FAIL(error, TMXI_INPUT, "%s: this is a device or a pipe; name a regular file",
                         path);
    case EFBIG:
        return TMXI_FAIL(error, TMXI_INPUT,
                         "%s: the file is over the limit of 2 GB; split or compress the map", path);
    case TMXI_IN_USE:
        return TMXI_FAIL(error, TMXI_INPUT,
                         "%s: another program has locked the file; close it there", path);
    default:
        return TMXI_FAIL(error, TMXI_INPUT,
                         "%s: cannot read it (%s); check the path and its "
                         "permissions",
                         path, strerror(cause));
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

bool tmxi_file_read(const char *path, tmxi_buffer *bytes, tmxi_error *error) {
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

/* Puts into `first` the least name in `folder` that matches `pattern`, if any does. A folder that
 * cannot be read has none. */
static size_t find_matching(const char *folder, const char *pattern, tmxi_buffer *first) {
    tmxi_listing listing = {0};
    tmxi_error error;
    bool ok = tmxi_folder_list(folder, &listing, &error);
    size_t count = 0;
    for (size_t i = 0; ok && i < listing.entries.count; i++) {
        const char *name = listing.entries.items[i].name;
        if (tmxi_text_matches(pattern, name, true) && !count++) {
            tmxi_put(first, name);
        }
    }
    first->failed |= !ok && error.status == TMXI_MEMORY;
    tmxi_listing_free(&listing);
    return count;
}

size_t tmxi_file_count_matching(const char *folder, const char *pattern) {
    tmxi_buffer first = {0};
    size_t count = find_matching(folder, pattern, &first);
    tmxi_buffer_free(&first);
    return count;
}

/* Windows and macOS find "name.JSON" by "name.json", so the other systems must too. */
static bool is_file_or_its_capitals(char *path) {
    if (tmxi_file_kind_of(path) == TMXI_FILE) {
        return true;
    }
    for (char *at = path + tmxi_path_stem_size(path); *at; at++) {
        *at = (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
    }
    return tmxi_file_kind_of(path) == TMXI_FILE;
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
    if (ok && is_file_or_its_capitals(path)) {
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
        size_t root = tmxi_path_root_size(folder);
        if (!root || !folder[root]) {
            break;
        }
        size_t last = (size_t)(tmxi_path_name(folder) - folder);
        folder[last > root ? last - 1 : root] = '\0';
    }
    free(folder);
    return ok || tmxi_no_memory(error);
}
