#include "base/path.h"

#include <string.h>

#include "base/buffer.h"
#include "base/os/system.h"
#include "base/text.h"

#define IS_WINDOWS (TMXI_THIS_PLATFORM == TMXI_WINDOWS)

static bool is_slash(char byte) {
    return byte == '/' || (IS_WINDOWS && byte == '\\');
}

size_t tmxi_path_root_size(const char *path) {
    if (IS_WINDOWS && (path[0] | ' ') >= 'a' && (path[0] | ' ') <= 'z' && path[1] == ':') {
        return is_slash(path[2]) ? 3 : 2;
    }
    if (IS_WINDOWS && is_slash(path[0]) && is_slash(path[1])) {
        size_t size = 2;
        for (int slashes = 0; path[size] && slashes < 2; size++) {
            slashes += is_slash(path[size]);
        }
        return size;
    }
    return is_slash(path[0]);
}

const char *tmxi_path_name(const char *path) {
    const char *start = path + tmxi_path_root_size(path);
    const char *name = start + strlen(start);
    while (name > start && !is_slash(name[-1])) {
        name--;
    }
    return name;
}

const char *tmxi_path_extension(const char *path) {
    const char *name = tmxi_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot + 1 : name + strlen(name);
}

bool tmxi_path_has_extension(const char *path, const char *extension) {
    return tmxi_same_ignoring_case(tmxi_path_extension(path), extension);
}

size_t tmxi_path_stem_size(const char *path) {
    const char *extension = tmxi_path_extension(path);
    return (size_t)(extension - path) - (*extension != '\0');
}

bool tmxi_path_is_absolute(const char *path) {
    return tmxi_path_root_size(path) > 0;
}

int tmxi_path_compare(const char *one, const char *other) {
    bool ignores_case = IS_WINDOWS || TMXI_THIS_PLATFORM == TMXI_MACOS;
    return !ignores_case ? strcmp(one, other) : tmxi_compare_ignoring_case(one, other);
}

size_t tmxi_path_shared_size(const char *one, const char *other) {
    size_t size = 0;
    for (size_t i = 0; one[i] && one[i] == other[i]; i++) {
        size = one[i] == '/' ? i + 1 : size;
    }
    return size;
}

bool tmxi_path_is_near(const char *path, const char *file) {
    return file + tmxi_path_shared_size(path, file) == tmxi_path_name(file);
}

static char *concatenate(const char *start, size_t start_size, const char *middle,
                         const char *end) {
    tmxi_buffer path = {0};
    tmxi_put_bytes(&path, start, start_size);
    tmxi_put(&path, middle);
    tmxi_put(&path, end);
    return tmxi_buffer_take(&path);
}

char *tmxi_path_copy(const char *path) {
    return concatenate("", 0, "", path);
}

char *tmxi_path_folder(const char *path) {
    size_t size = (size_t)(tmxi_path_name(path) - path);
    while (size > tmxi_path_root_size(path) && is_slash(path[size - 1])) {
        size--;
    }
    return concatenate(path, size, "", size ? "" : ".");
}

char *tmxi_path_join(const char *folder, const char *name) {
    size_t size = strlen(folder);
    return concatenate(folder, size, size && !is_slash(folder[size - 1]) ? "/" : "", name);
}

char *tmxi_path_beside(const char *file, const char *relative) {
    size_t size = tmxi_path_is_absolute(relative) ? 0 : (size_t)(tmxi_path_name(file) - file);
    return concatenate(file, size, "", relative);
}

char *tmxi_path_from(const char *file, const char *path) {
    size_t shared = tmxi_path_shared_size(file, path);
    if (shared < tmxi_path_root_size(path)) { /* It is on another drive. */
        return tmxi_path_copy(path);
    }
    tmxi_buffer out = {0};
    for (const char *at = file + shared; *at; at++) {
        tmxi_put(&out, *at == '/' ? "../" : "");
    }
    tmxi_put(&out, path + shared);
    return tmxi_buffer_take(&out);
}

void tmxi_path_use_slashes(char *path) {
    while ((path = strchr(path, '\\'))) {
        *path = '/';
    }
}

void tmxi_path_cancel_dots(char *path) {
    path += tmxi_path_root_size(path);
    for (char *dots = path; (dots = strstr(dots, "/../"));) {
        char *name = dots;
        while (name > path && name[-1] != '/') {
            name--;
        }
        if (name + strspn(name, ".") == dots) { /* "", "." or ".." */
            dots++;
        } else {
            memmove(name, dots + 4, strlen(dots + 4) + 1);
            dots = path;
        }
    }
}

void tmxi_path_clean(char *path) {
    char *start = path + tmxi_path_root_size(path);
    char *out = start;
    for (const char *part = start; *part; part += strspn(part, "/")) {
        size_t size = strcspn(part, "/");
        if (size > 1 || (size && *part != '.')) {
            if (out > start) {
                *out++ = '/';
            }
            out = (char *)memmove(out, part, size) + size;
        }
        part += size;
    }
    *out = '\0';
    tmxi_path_cancel_dots(path);
}
