#include "base/glob.h"

#include "base/path.h"

static const char *next_component(const char *at) {
    at += strcspn(at, "/");
    return at + strspn(at, "/");
}

static const char *skip_dot_slash(const char *path) {
    while (tmxi_starts_with(path, "./")) {
        path = next_component(path);
    }
    return path;
}

/* Matches the components before `end`; unless it is anchored, as if the glob began with `**`. A
 * mismatch backtracks only to the latest `**`. */
static bool matches_up_to(const char *glob, bool is_anchored, const char *path, const char *end) {
    const char *after_stars = is_anchored ? NULL : glob;
    const char *stars_end = path;
    while (path < end) {
        if (tmxi_same(glob, "**") || tmxi_starts_with(glob, "**/")) {
            after_stars = glob = next_component(glob);
            stars_end = path;
        } else if (*glob && tmxi_glob_matches(glob, path, TMXI_GLOB_PATH)) {
            glob = next_component(glob);
            path = next_component(path);
        } else if (!after_stars) {
            return false;
        } else {
            glob = after_stars;
            path = stars_end = next_component(stars_end);
        }
    }
    return !*glob;
}

static bool matches_start(const char *glob, bool is_anchored, const char *path, size_t known) {
    for (const char *part = path; *glob && *part; part = next_component(part)) {
        const char *end = part + strcspn(part, "/");
        bool is_dots = part + strspn(part, ".") == end; /* "." and ".." are never matched. */
        if (end > path + known && !is_dots &&
            matches_up_to(glob, is_anchored, skip_dot_slash(path), end)) {
            return true;
        }
    }
    return false;
}

bool tmxi_glob_matches_path(const char *glob, const char *path, size_t known) {
    return matches_start(skip_dot_slash(glob), false, path, known);
}

/* 1 or 2 if the glob's first component is "." or "..", and else 0. */
static size_t leading_dots(const char *glob) {
    size_t count = strspn(glob, ".");
    return count < 3 && (!glob[count] || glob[count] == '/') ? count : 0;
}

bool tmxi_glob_matches_from(const char *file, const char *glob, const char *path) {
    size_t root = tmxi_path_root_size(glob);
    if (root) {
        return !strncmp(glob, path, root) && matches_start(glob + root, true, path + root, 0);
    }
    if (!*next_component(glob) && !leading_dots(glob)) {
        bool is_above = tmxi_starts_with(file, path) && file[strlen(path)] == '/';
        return !is_above && matches_start(glob, false, path + tmxi_path_shared_size(file, path), 0);
    }
    size_t size = (size_t)(tmxi_path_name(file) - file);
    for (; leading_dots(glob); glob = next_component(glob)) {
        for (bool goes_up = glob[1] == '.'; goes_up && size > tmxi_path_root_size(file);) {
            size--;
            goes_up = size && file[size - 1] != '/';
        }
    }
    return !strncmp(file, path, size) && (!*glob || matches_start(glob, true, path + size, 0));
}
