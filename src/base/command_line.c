#include "base/command_line.h"

void tmxi_command_line_free(tmxi_command_line *line) {
    tmxi_arena_free(&line->arena);
}

#ifndef _WIN32

bool tmxi_command_line_get(int count, char **words, tmxi_command_line *line) {
    *line = (tmxi_command_line){count, words};
    return true;
}

bool tmxi_command_line_settle(tmxi_command_line *line, const char ***paths, size_t *count,
                              size_t *capacity) {
    (void)line, (void)paths, (void)count, (void)capacity; /* The shell has done it. */
    return true;
}

#else

#include <stdlib.h>
#include <windows.h>

#include <shellapi.h>

#include "base/array.h"
#include "base/path.h"
#include "base/text.h"
#include "base/wide.h"

typedef TMXI_ARRAY(const char *) path_list;

/* What main() gets is in the local code page, which cannot hold every name. */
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

/* FindFirstFile would also match short names, and so take a.tmx~ for *.tmx. */
static bool matches(const char *pattern, const char *name) {
    if (!strchr(pattern, '?')) {
        return tmxi_text_matches(pattern, name, true);
    }
    const char *extension = tmxi_path_extension(pattern);
    return !*extension || strpbrk(extension, "*?") ||
           tmxi_same_ignoring_case(extension, tmxi_path_extension(name));
}

static bool add_matches(tmxi_arena *arena, const char *path, size_t start, path_list *found);

/* Goes on with `name` in place of the part of `path` from `start` to `end`. */
static bool try_name(tmxi_arena *arena, const char *path, size_t start, size_t end,
                     const char *name, path_list *found) {
    tmxi_buffer text = {0};
    tmxi_put_format(&text, "%.*s%s%s", (int)start, path, name, path + end);
    const char *longer = tmxi_arena_take(arena, &text);
    return longer && add_matches(arena, longer, start + strlen(name), found);
}

static bool add_if_present(const char *path, path_list *found) {
    wchar_t *wide = tmxi_wide_path(path);
    bool ok =
        wide && (GetFileAttributesW(wide) == INVALID_FILE_ATTRIBUTES || TMXI_PUSH(*found, path));
    free(wide);
    return ok;
}

/* Expands the first wildcard from `start` on, and the rest in turn. */
static bool add_matches(tmxi_arena *arena, const char *path, size_t start, path_list *found) {
    start += strcspn(path + start, "*?");
    if (!path[start]) {
        return add_if_present(path, found);
    }
    size_t end = start + strcspn(path + start, "/");
    const char *pattern = tmxi_arena_bytes(arena, path, end);
    wchar_t *wide = pattern ? tmxi_wide_path(pattern) : NULL;
    if (!wide) {
        return false;
    }
    start = (size_t)(tmxi_path_name(pattern) - pattern);
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide, &entry);
    free(wide);
    if (listing == INVALID_HANDLE_VALUE) {
        return true;
    }
    bool ok = true;
    do {
        char *name = tmxi_narrow(entry.cFileName);
        ok = name && (name[0] == '.' || !matches(pattern + start, name) ||
                      try_name(arena, path, start, end, name, found));
        free(name);
    } while (ok && FindNextFileW(listing, &entry));
    FindClose(listing);
    return ok;
}

static int by_text(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

/* A path that matches nothing stays, to be reported as missing. */
static bool expand(tmxi_arena *arena, const char *path, path_list *found) {
    size_t before = found->count;
    if (!add_matches(arena, path, tmxi_starts_with(path, "//?/") ? 4 : 0, found)) {
        return false;
    }
    if (found->count == before) {
        return TMXI_PUSH(*found, path);
    }
    qsort(found->items + before, found->count - before, sizeof *found->items, by_text);
    return true;
}

bool tmxi_command_line_settle(tmxi_command_line *line, const char ***paths, size_t *count,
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
