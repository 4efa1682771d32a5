#include "base/vfs.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"

enum { PATH_SIZE = 4096 };

/* What the callbacks say of a file. */
typedef struct {
    char path[PATH_SIZE]; /* In the plain form that the callbacks are promised. */
    uint64_t size, version;
} file_facts;

static bool clean_path(const char *path, char *clean) {
    bool fits = strlen(path) < PATH_SIZE;
    if (fits) {
        tmxi_path_clean(memcpy(clean, path, strlen(path) + 1));
    }
    return fits;
}

static bool find(const tmxi_vfs *vfs, const char *path, file_facts *facts) {
    facts->size = facts->version = 0;
    return clean_path(path, facts->path) &&
           vfs->find(vfs->user, facts->path, &facts->size, &facts->version);
}

tmxi_file_kind tmxi_vfs_kind_of(const tmxi_vfs *vfs, const char *path) {
    file_facts facts;
    return !vfs ? tmxi_file_kind_of(path) : find(vfs, path, &facts) ? TMXI_FILE : TMXI_MISSING;
}

uint64_t tmxi_vfs_version(const tmxi_vfs *vfs, const char *path) {
    file_facts facts;
    if (!vfs || !find(vfs, path, &facts)) {
        return vfs ? 0 : tmxi_file_version(path);
    }
    return tmxi_hash(tmxi_hash(tmxi_hash_text(1, facts.path), facts.size), facts.version) | 1;
}

bool tmxi_vfs_read(const tmxi_vfs *vfs, const char *path, tmxi_buffer *bytes, tmxc_error *error) {
    file_facts facts;
    if (!vfs) {
        return tmxi_file_read(path, bytes, error);
    }
    if (!find(vfs, path, &facts)) {
        return TMXI_FAIL(error, TMXI_FILE_MISSING, path, "no such file; check the path");
    }
    if (facts.size > TMXI_MAX_FILE_SIZE) {
        return tmxi_file_too_large(path, error);
    }
    char *room = tmxi_buffer_room(bytes, (size_t)facts.size);
    if (!room) {
        return tmxi_no_memory(error);
    }
    if (!vfs->read(vfs->user, facts.path, room, (size_t)facts.size)) {
        return TMXI_FAIL(error, TMXI_FILE_UNREADABLE, path,
                         "the context's callback cannot read it; check where it is stored");
    }
    room[bytes->size = (size_t)facts.size] = '\0';
    return true;
}

size_t tmxi_vfs_read_head(const tmxi_vfs *vfs, const char *path, char *head, size_t size) {
    file_facts facts;
    if (!vfs || !find(vfs, path, &facts)) {
        return vfs ? 0 : tmxi_file_read_head(path, head, size);
    }
    size = facts.size < size ? (size_t)facts.size : size;
    return vfs->read(vfs->user, facts.path, head, size) ? size : 0;
}

bool tmxi_vfs_list(const tmxi_vfs *vfs, const char *folder, tmxi_listing *listing,
                   tmxc_error *error) {
    char clean[PATH_SIZE];
    if (!vfs || !vfs->list || !clean_path(folder, clean)) {
        return vfs || tmxi_folder_list(folder, listing, error);
    }
    const char *name = NULL;
    for (size_t i = 0; (name = vfs->list(vfs->user, clean, i)); i++) {
        if (!tmxi_listing_add(listing, (tmxi_entry){.name = name, .kind = TMXI_FILE})) {
            return tmxi_no_memory(error);
        }
    }
    tmxi_listing_sort(listing);
    return true;
}

static char *join_to_real(const char *folder, const char *rest) {
    char *real = folder ? tmxi_file_real_path(folder) : NULL;
    char *path = real ? tmxi_path_join(real, rest) : NULL;
    free(real);
    return path;
}

char *tmxi_vfs_place(const tmxi_vfs *vfs, const char *file) {
    if (vfs) {
        return tmxi_vfs_absolute(vfs, file);
    }
    char *folder = tmxi_path_folder(file);
    char *path = join_to_real(folder, tmxi_path_name(file));
    free(folder);
    return path;
}

char *tmxi_vfs_absolute(const tmxi_vfs *vfs, const char *file) {
    char *path =
        vfs || tmxi_path_is_absolute(file) ? tmxi_path_copy(file) : join_to_real(".", file);
    if (path) {
        tmxi_path_clean(path);
    }
    return path;
}

/* Windows and macOS find "name.JSON" by "name.json", so the other systems must too. */
static bool exists_in_either_case(const tmxi_vfs *vfs, char *path) {
    if (tmxi_vfs_kind_of(vfs, path) == TMXI_FILE) {
        return true;
    }
    for (char *at = path + tmxi_path_stem_size(path); *at; at++) {
        *at = (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
    }
    return tmxi_vfs_kind_of(vfs, path) == TMXI_FILE;
}

/* A folder that cannot be listed has no match. False when memory is out. */
static bool find_in(const tmxi_vfs *vfs, const char *folder, const char *pattern,
                    tmxi_found_file *found) {
    tmxi_listing listing = {0};
    tmxc_error error;
    const char *name = pattern[0] == '*' ? NULL : pattern;
    bool is_listed = name || tmxi_vfs_list(vfs, folder, &listing, &error);
    size_t matches = 0;
    for (size_t i = listing.entries.count; is_listed && i--;) {
        if (tmxi_text_matches(pattern, listing.entries.items[i].name, true)) {
            name = listing.entries.items[i].name;
            matches++;
        }
    }
    char *path = name ? tmxi_path_join(folder, name) : NULL;
    bool ok = is_listed ? path || !name : error.status != TMXC_ERROR_MEMORY;
    if (path && exists_in_either_case(vfs, path)) {
        *found = (tmxi_found_file){.path = path, .has_rivals = matches > 1};
    } else {
        free(path);
    }
    tmxi_listing_free(&listing);
    return ok;
}

bool tmxi_vfs_find_above(const tmxi_vfs *vfs, const char *file, const char *name,
                         tmxi_found_file *found, tmxc_error *error) {
    *found = (tmxi_found_file){0};
    char *start = tmxi_path_folder(file);
    char *folder = !start ? NULL : vfs ? tmxi_path_copy(start) : tmxi_file_real_path(start);
    free(start);
    bool ok = folder != NULL;
    if (ok && vfs) {
        tmxi_path_clean(folder);
    }
    while (ok && (ok = find_in(vfs, folder, name, found)) && !found->path) {
        size_t root = tmxi_path_root_size(folder);
        if (!folder[root]) {
            break;
        }
        size_t last = (size_t)(tmxi_path_name(folder) - folder);
        folder[last > root ? last - 1 : root] = '\0';
    }
    free(folder);
    return ok || tmxi_no_memory(error);
}
