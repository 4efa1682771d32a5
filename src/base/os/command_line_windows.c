#include "base/os/command_line.h"

#ifdef _WIN32

#include <stdlib.h>
#include <windows.h>

#include <shellapi.h>

#include "base/array.h"
#include "base/os/folder.h"
#include "base/os/wide.h"
#include "base/path.h"
#include "base/text.h"

typedef TMXI_ARRAY(const char *) path_list;

/* main()'s argv is in the ANSI code page, which cannot hold every name, so use the UTF-16 one. */
bool tmxi_command_line_get(int count, char **words, tmxi_command_line *line) {
    *line = (tmxi_command_line){0};
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    words = wide ? tmxi_arena_allocate(&line->arena, ((size_t)count + 1) * sizeof *words) : NULL;
    bool ok = words != NULL;
    for (int i = 0; ok && i < count; i++) {
        char *word = tmxi_narrow(wide[i]);
        words[i] = word ? tmxi_arena_text(&line->arena, word) : NULL;
        ok = words[i] != NULL;
        free(word);
    }
    LocalFree(wide);
    line->count = count;
    line->words = words;
    return ok;
}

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

#endif
