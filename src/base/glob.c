#include "base/glob.h"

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

/* Matches the components before `end`, as if the glob began with `**`. A mismatch backtracks only
 * to the latest `**`. */
static bool matches_up_to(const char *glob, const char *path, const char *end) {
    const char *after_stars = glob;
    const char *stars_end = path;
    while (path < end) {
        if (tmxi_same(glob, "**") || tmxi_starts_with(glob, "**/")) {
            after_stars = glob = next_component(glob);
            stars_end = path;
        } else if (*glob && tmxi_glob_matches(glob, path, TMXI_GLOB_PATH)) {
            glob = next_component(glob);
            path = next_component(path);
        } else {
            glob = after_stars;
            path = stars_end = next_component(stars_end);
        }
    }
    return !*glob;
}

bool tmxi_glob_matches_path(const char *glob, const char *path, size_t known) {
    glob = skip_dot_slash(glob);
    for (const char *part = path; *glob && *part; part = next_component(part)) {
        const char *end = part + strcspn(part, "/");
        bool is_dots = part + strspn(part, ".") == end; /* "." and ".." are never matched. */
        if (end > path + known && !is_dots && matches_up_to(glob, skip_dot_slash(path), end)) {
            return true;
        }
    }
    return false;
}
