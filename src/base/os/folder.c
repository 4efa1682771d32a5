#ifdef __linux__
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): it declares DT_REG */
#endif

#include "base/os/folder.h"

#include <errno.h>
#include <stdlib.h>
#ifdef _WIN32
#include <windows.h>
#elif !defined(__EMSCRIPTEN__)
#include <dirent.h>
#include <sys/stat.h>
#endif

#include "base/os/host.h"
#include "base/os/wide.h"
#include "base/path.h"
#include "base/text.h"

bool tmxi_listing_add(tmxi_listing *listing, tmxi_entry entry) {
    return entry.name[0] == '.' || ((entry.name = tmxi_arena_text(&listing->arena, entry.name)) &&
                                    TMXI_PUSH(listing->entries, entry));
}

/* Asks the disk for the entry's kind if that is TMXI_MISSING. Returns 0 or an errno value. */
static int add_entry(tmxi_listing *listing, const char *folder, tmxi_entry entry) {
    if (entry.kind == TMXI_MISSING) {
        char *path = tmxi_path_join(folder, entry.name);
        if (!path) {
            return ENOMEM;
        }
        entry.kind = tmxi_file_kind_of(path);
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
        struct stat status;
        entry.is_link = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
#endif
        free(path);
    }
    return tmxi_listing_add(listing, entry) ? 0 : ENOMEM;
}

#ifdef _WIN32

static int errno_of(DWORD code) {
    if (code == ERROR_NO_MORE_FILES || code == ERROR_FILE_NOT_FOUND) {
        return 0;
    }
    if (code == ERROR_ACCESS_DENIED) {
        return EACCES;
    }
    return code == ERROR_PATH_NOT_FOUND ? ENOENT : EIO;
}

static int add_found(tmxi_listing *listing, const char *folder, const WIN32_FIND_DATAW *found) {
    char *name = tmxi_narrow(found->cFileName);
    bool is_link = found->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT;
    tmxi_file_kind kind =
        found->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? TMXI_FOLDER : TMXI_FILE;
    tmxi_entry entry = {name, is_link ? TMXI_MISSING : kind, is_link};
    int cause = name ? add_entry(listing, folder, entry) : ENOMEM;
    free(name);
    return cause;
}

static int read_entries(const char *folder, tmxi_listing *listing) {
    char *pattern = tmxi_path_join(folder, "*");
    wchar_t *wide = pattern ? tmxi_wide_path(pattern) : NULL;
    free(pattern);
    if (!wide) {
        return ENOMEM;
    }
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(wide, &found);
    int cause = 0;
    bool has_more = search != INVALID_HANDLE_VALUE;
    while (has_more && !(cause = add_found(listing, folder, &found))) {
        has_more = FindNextFileW(search, &found);
    }
    cause = cause ? cause : errno_of(GetLastError());
    if (search != INVALID_HANDLE_VALUE) {
        FindClose(search);
    }
    free(wide);
    return cause;
}

#elif defined(__EMSCRIPTEN__)

/* The host gives each entry as a letter, its name and a slash. The letter is "f" for a file, "d"
 * for a folder, "l" for a link, and any other if the host has not looked. */
static int read_entries(const char *folder, tmxi_listing *listing) {
    char *text = NULL;
    int cause = tmxi_host_text("list", folder, &text);
    for (char *at = text, *end = NULL; !cause && (end = strchr(at, '/')); at = end + 1) {
        *end = '\0';
        tmxi_file_kind kind = *at == 'f' ? TMXI_FILE : *at == 'd' ? TMXI_FOLDER : TMXI_MISSING;
        cause = add_entry(listing, folder, (tmxi_entry){at + 1, kind, *at == 'l'});
    }
    free(text);
    return cause;
}

#else

/* Most file systems report the kind with the name, which saves a stat() for each file. */
static tmxi_file_kind known_kind(const struct dirent *entry) {
#ifdef DT_REG
    if (entry->d_type == DT_REG || entry->d_type == DT_DIR) {
        return entry->d_type == DT_REG ? TMXI_FILE : TMXI_FOLDER;
    }
#else
    (void)entry;
#endif
    return TMXI_MISSING;
}

static int read_entries(const char *folder, tmxi_listing *listing) {
    DIR *stream = opendir(folder);
    if (!stream) {
        return errno;
    }
    int cause = 0;
    for (bool has_more = true; has_more && !cause;) {
        errno = 0;
        const struct dirent *entry = readdir(stream);
        has_more = entry != NULL;
        cause = entry ? add_entry(listing, folder,
                                  (tmxi_entry){.name = entry->d_name, .kind = known_kind(entry)})
                      : errno;
    }
    closedir(stream);
    return cause;
}

#endif

static int by_name(const void *one, const void *other) {
    return strcmp(((const tmxi_entry *)one)->name, ((const tmxi_entry *)other)->name);
}

void tmxi_listing_sort(tmxi_listing *listing) {
    if (listing->entries.count) {
        qsort(listing->entries.items, listing->entries.count, sizeof(tmxi_entry), by_name);
    }
}

bool tmxi_folder_list(const char *folder, tmxi_listing *listing, tmxc_error *error) {
    int cause = read_entries(folder, listing);
    if (cause == ENOMEM) {
        return tmxi_no_memory(error);
    }
    if (cause) {
        return TMXI_FAIL(error, TMXI_FILE_UNREADABLE, folder,
                         "cannot list this folder (%s); check its permissions, or leave it out",
                         strerror(cause));
    }
    tmxi_listing_sort(listing);
    return true;
}

void tmxi_listing_free(tmxi_listing *listing) {
    free(listing->entries.items);
    tmxi_arena_free(&listing->arena);
    *listing = (tmxi_listing){0};
}

static void put_case_variant_in(tmxi_buffer *out, const char *folder, const char *path) {
    tmxi_listing listing = {0};
    int cause = read_entries(folder, &listing);
    const char *name = tmxi_path_name(path);
    tmxi_listing_sort(&listing);
    for (size_t i = 0; i < listing.entries.count; i++) {
        const char *other = listing.entries.items[i].name;
        if (tmxi_same_ignoring_case(other, name) && !tmxi_same(other, name)) {
            tmxi_put_bytes(out, path, (size_t)(name - path));
            tmxi_put(out, other);
            break;
        }
    }
    out->failed |= cause == ENOMEM;
    tmxi_listing_free(&listing);
}

void tmxi_put_case_variant(tmxi_buffer *out, const char *path) {
    char *missing = tmxi_path_copy(path);
    char *folder = missing ? tmxi_path_folder(missing) : NULL;
    while (folder && strlen(folder) < strlen(missing) &&
           tmxi_file_kind_of(folder) == TMXI_MISSING) {
        free(missing);
        missing = folder;
        folder = tmxi_path_folder(missing);
    }
    if (folder) {
        put_case_variant_in(out, folder, missing);
    }
    out->failed |= !folder;
    free(folder);
    free(missing);
}
