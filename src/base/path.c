#include "base/path.h"

#include <string.h>

#include "base/buffer.h"

const char *tmxi_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *tmxi_path_extension(const char *path) {
    const char *name = tmxi_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot + 1 : name + strlen(name);
}

bool tmxi_path_is_absolute(const char *path) {
    return path[0] == '/';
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
    while (size > 1 && path[size - 1] == '/') {
        size--;
    }
    return concatenate(path, size, "", size ? "" : ".");
}

char *tmxi_path_join(const char *folder, const char *name) {
    size_t size = strlen(folder);
    return concatenate(folder, size, size && folder[size - 1] != '/' ? "/" : "", name);
}

char *tmxi_path_beside(const char *file, const char *relative) {
    size_t size = tmxi_path_is_absolute(relative) ? 0 : (size_t)(tmxi_path_name(file) - file);
    return concatenate(file, size, "", relative);
}

void tmxi_path_use_slashes(char *path) {
    while ((path = strchr(path, '\\'))) {
        *path = '/';
    }
}

void tmxi_path_cancel_dots(char *path) {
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
