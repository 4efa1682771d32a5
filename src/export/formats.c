#include "export/formats.h"

#include "base/array.h"
#include "base/text.h"

static const tmxi_format formats[] = {
    {.name = "json", .endings = {".json"}, .write = tmxi_write_json},
    {.name = "lua", .endings = {".lua"}, .write = tmxi_write_lua},
    {.name = "c", .endings = {".h", ".hpp"}, .write_for = tmxi_write_c},
    {.name = "csv", .endings = {".csv"}, .write = tmxi_write_csv},
    {.name = "labels",
     .endings = {".labels.json", ".labels"},
     .write = tmxi_write_labels,
     .check = tmxi_check_labels},
};

const tmxi_format *tmxi_format_at(size_t index) {
    return index < TMXI_COUNT(formats) ? &formats[index] : NULL;
}

const tmxi_format *tmxi_format_of(const char *path) {
    for (const char *dot = strchr(path, '.'); dot; dot = strchr(dot + 1, '.')) {
        for (const tmxi_format *format = formats; format < formats + TMXI_COUNT(formats);
             format++) {
            for (size_t i = 0; i < TMXI_COUNT(format->endings) && format->endings[i]; i++) {
                if (tmxi_same_ignoring_case(dot, format->endings[i])) {
                    return format;
                }
            }
        }
    }
    return formats;
}

const tmxi_format *tmxi_format_named(const char *name, tmxc_error *error) {
    for (size_t i = 0; i < TMXI_COUNT(formats); i++) {
        if (tmxi_same(formats[i].name, name)) {
            return &formats[i];
        }
    }
    tmxi_buffer names = {0};
    for (size_t i = 0; i < TMXI_COUNT(formats); i++) {
        tmxi_put_format(&names, "%s%s", i ? ", " : "", formats[i].name);
    }
    tmxi_error_set(error, TMXI_ABOUT(TMXI_BAD_USAGE),
                   "there is no format \"%.100s\"; use one of: %s", name, tmxi_buffer_text(&names));
    tmxi_error_free_text(error, &names);
    return NULL;
}
