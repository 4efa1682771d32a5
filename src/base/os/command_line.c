#include "base/os/command_line.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/os/folder.h"
#include "base/os/system.h"
#include "base/path.h"
#include "base/text.h"

typedef TMXI_ARRAY(const char *) path_list;

/* Expands the first component after offset `start` that has a wildcard, and recurses for the rest.
 */
static bool add_matches(tmxi_arena *arena, const char *path, size_t start, path_list *found) {
    start += strcspn(path + start, "*?");
    if (!path[start]) {
        return tmxi_file_kind_of(path) == TMXI_MISSING || TMXI_PUSH(*found, path);
    }
    size_t end = start + strcspn(path + start, "/");
    char *pattern = tmxi_arena_bytes(arena, path, end);
    char *folder = pattern ? tmxi_path_folder(pattern) : NULL;
    if (!folder) {
        return false;
    }
    start = (size_t)(tmxi_path_name(pattern) - pattern);
    tmxi_listing listing = {0};
    tmxc_error error;
    bool ok = tmxi_folder_list(folder, &listing, &error) || error.status != TMXC_ERROR_MEMORY;
    for (size_t i = 0; ok && i < listing.entries.count; i++) {
        const char *name = listing.entries.items[i].name;
        if (tmxi_glob_matches(pattern + start, name, TMXI_GLOB_ANY_CASE | TMXI_GLOB_QUESTION)) {
            tmxi_buffer text = {0};
            tmxi_put_format(&text, "%.*s%s%s", (int)start, path, name, path + end);
            const char *longer = tmxi_arena_take(arena, &text);
            ok = longer && add_matches(arena, longer, start + strlen(name), found);
        }
    }
    tmxi_listing_free(&listing);
    free(folder);
    return ok;
}

/* A path that matches nothing stays, to be reported as missing. */
static bool expand(tmxi_arena *arena, const char *path, path_list *found) {
    size_t before = found->count;
    return add_matches(arena, path, tmxi_path_root_size(path), found) &&
           (found->count > before || TMXI_PUSH(*found, path));
}

bool tmxi_command_line_expand(tmxi_command_line *line, const char ***paths, size_t *count,
                              size_t *capacity) {
    if (TMXI_THIS_PLATFORM != TMXI_WINDOWS) {
        return true; /* The shell has done it. */
    }
    for (int i = 0; i < line->count; i++) {
        tmxi_path_use_slashes(line->words[i]);
    }
    path_list found = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < *count; i++) {
        ok = expand(&line->arena, (*paths)[i], &found);
    }
    free(*paths);
    *paths = found.items;
    *count = found.count;
    *capacity = found.capacity;
    return ok;
}
