#include "export/formats.h"

#include "base/closest.h"
#include "base/text.h"

static const struct {
    const char *name;
    const char *endings[2]; /* Of the file names that stand for it. The second may be NULL. */
    /* It has one of these: the second if it declares names, and the third if there are colliders
     * that it cannot hold. That fails before it writes anything. */
    void (*write)(const tmxc_colliders *colliders, tmxi_buffer *out);
    void (*write_for)(const tmxc_colliders *colliders, const char *path, tmxi_buffer *out);
    bool (*try_write)(const tmxc_colliders *colliders, const char *path, tmxi_buffer *out,
                      tmxc_error *error);
} formats[] = {
    {"json", {".json"}, .write = tmxi_write_json},
    {"lua", {".lua"}, .write = tmxi_write_lua},
    {"c", {".h", ".hpp"}, .write_for = tmxi_write_c},
    {"csv", {".csv"}, .write = tmxi_write_csv},
    {"labels", {".labels.json", ".labels"}, .try_write = tmxi_write_labels},
    {"grid", {".grid.json"}, .try_write = tmxi_write_grid},
    {"tscn", {".tscn"}, .try_write = tmxi_write_tscn},
};

const char *tmxi_format_name_at(size_t index) {
    return index < TMXI_COUNT(formats) ? formats[index].name : NULL;
}

const char *tmxi_format_name_of(const char *path) {
    for (const char *dot = strchr(path, '.'); dot; dot = strchr(dot + 1, '.')) {
        for (size_t i = 0; i < TMXI_COUNT(formats); i++) {
            const char *const *endings = formats[i].endings;
            if (tmxi_same_ignoring_case(dot, endings[0]) ||
                (endings[1] && tmxi_same_ignoring_case(dot, endings[1]))) {
                return formats[i].name;
            }
        }
    }
    return formats[0].name;
}

bool tmxi_format_write(const char *name, const tmxc_colliders *colliders, const char *path,
                       tmxi_buffer *out, tmxc_error *error) {
    size_t i = 0;
    while (i < TMXI_COUNT(formats) && !tmxi_same(formats[i].name, name)) {
        i++;
    }
    if (i == TMXI_COUNT(formats)) {
        tmxi_closest known = {.wanted = name};
        for (i = 0; i < TMXI_COUNT(formats); i++) {
            tmxi_closest_add(&known, formats[i].name, NULL);
        }
        tmxi_buffer names = {0};
        tmxi_put_closest(&names, &known, "", "");
        tmxi_error_set(error, TMXI_ABOUT(TMXI_BAD_USAGE),
                       "there is no format \"%.100s\"; use one of: %s", name,
                       tmxi_buffer_text(&names));
        tmxi_error_free_text(error, &names);
        return false;
    }
    if (formats[i].try_write) {
        return formats[i].try_write(colliders, path, out, error);
    }
    if (formats[i].write_for) {
        formats[i].write_for(colliders, path, out);
    } else {
        formats[i].write(colliders, out);
    }
    return true;
}
