/* --exclude. A glob is matched against the last parts of a path: * and ? stay within one name,
 * [a-z] is one of a set, and ** is any number of folders. Each match only ever goes back to its
 * latest star, so none takes long. */
#include "cli/exclude.h"

#include "base/text.h"

static bool is_end(const char *at) {
    return !*at || *at == '/';
}

static const char *next_part(const char *at) {
    at += strcspn(at, "/");
    return at + strspn(at, "/");
}

/* Moves past a set in brackets, and tells whether `code` is in it. An open bracket is itself. */
static bool is_in_set(const char **glob, int32_t code) {
    const char *at = *glob + 1;
    bool is_negated = *at == '!' || *at == '^';
    bool is_in = false;
    at += is_negated;
    for (const char *first = at; !is_end(at) && (at == first || *at != ']');) {
        int32_t least = tmxi_text_next(&at);
        int32_t most = least;
        if (*at == '-' && !is_end(at + 1) && at[1] != ']') {
            at++;
            most = tmxi_text_next(&at);
        }
        is_in |= code >= least && code <= most;
    }
    *glob = is_end(at) ? *glob + 1 : at + 1;
    return is_end(at) ? code == '[' : is_in != is_negated;
}

/* Moves past one character of each. */
static bool matches_character(const char **glob, const char **name) {
    int32_t code = tmxi_text_next(name);
    if (**glob == '[') {
        return is_in_set(glob, code);
    }
    int32_t wanted = tmxi_text_next(glob);
    return wanted == '?' || wanted == code;
}

static bool matches_name(const char *glob, const char *name) {
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (!is_end(name)) {
        if (*glob == '*') {
            after_star = ++glob;
            star_end = name;
        } else if (is_end(glob) || !matches_character(&glob, &name)) {
            if (!after_star) {
                return false;
            }
            tmxi_text_next(&star_end);
            glob = after_star;
            name = star_end;
        }
    }
    return is_end(glob + strspn(glob, "*"));
}

static bool is_any_folders(const char *glob) {
    return tmxi_starts_with(glob, "**") && is_end(glob + 2);
}

/* Against the parts before `end`. A glob begins as if with **. */
static bool matches_parts(const char *glob, const char *path, const char *end) {
    const char *after_stars = glob;
    const char *stars_end = path;
    while (path < end) {
        if (is_any_folders(glob)) {
            after_stars = glob = next_part(glob);
            stars_end = path;
        } else if (*glob && matches_name(glob, path)) {
            glob = next_part(glob);
            path = next_part(path);
        } else {
            glob = after_stars;
            path = stars_end = next_part(stars_end);
        }
    }
    return !*glob;
}

static const char *without_dot(const char *path) {
    while (tmxi_starts_with(path, "./")) {
        path = next_part(path);
    }
    return path;
}

static bool is_dots(const char *name) {
    return is_end(name + strspn(name, "."));
}

bool cli_is_excluded(const cli_words *globs, const char *path, size_t known) {
    for (size_t i = 0; i < globs->count; i++) {
        const char *glob = without_dot(globs->items[i]);
        for (const char *part = path; *glob && *part; part = next_part(part)) {
            const char *end = part + strcspn(part, "/");
            if (end > path + known && !is_dots(part) &&
                matches_parts(glob, without_dot(path), end)) {
                return true;
            }
        }
    }
    return false;
}
