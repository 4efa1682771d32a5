#include "cli/copies.h"

#include <stdlib.h>

#include "base/os/file.h"
#include "base/path.h"

static bool has_generated_layer(cli_log *log, const char *path) {
    tmxi_buffer bytes = {0};
    tmxc_error error;
    bool is_read = tmxi_file_read(path, &bytes, &error);
    bool has_marker = is_read && strstr(bytes.data, "\"tmxcollider\"");
    cli_check_memory(log, is_read || error.status != TMXC_ERROR_MEMORY);
    tmxi_buffer_free(&bytes);
    return has_marker;
}

bool cli_is_earlier_copy(cli_log *log, const cli_map *map, const cli_map *source) {
    const char *name = tmxi_path_name(map->path);
    const char *source_name = tmxi_path_name(source->path);
    size_t size = strcspn(name, ".");
    return map->is_found && size == strcspn(source_name, ".") &&
           memcmp(name, source_name, size) == 0 && has_generated_layer(log, map->path);
}

/* The real path of the folder that the first `size` bytes of `path` lie in, for free(); or NULL. */
static char *real_folder(cli_log *log, const char *path, size_t size) {
    tmxi_buffer start = {0};
    tmxi_put_format(&start, "%.*sname", (int)size, path);
    const char *inside = tmxi_buffer_text(&start);
    char *folder = start.failed ? NULL : tmxi_path_folder(inside);
    char *real = folder ? tmxi_file_real_path(folder) : NULL;
    cli_check_memory(log, real);
    free(folder);
    tmxi_buffer_free(&start);
    return real;
}

static bool lies_in(cli_log *log, const char *path, size_t size, const char *folder) {
    char *real = real_folder(log, path, size);
    bool is_inside = real && tmxi_starts_with(real, folder) &&
                     (real[strlen(folder)] == '/' || !real[strlen(folder)]);
    free(real);
    return is_inside;
}

bool cli_is_in_output_folder(cli_log *log, const cli_arguments *arguments, const cli_map *map) {
    const char *pattern = arguments->output;
    if (arguments->command != CLI_UPDATE || !pattern || !map->is_found ||
        !(strstr(pattern, "{path}") || strstr(pattern, "{dir}"))) {
        return false;
    }
    char *folder = real_folder(log, pattern, strcspn(pattern, "{"));
    bool is_copy = folder && *pattern != '{' &&
                   lies_in(log, map->path, strlen(map->path), folder) &&
                   !lies_in(log, map->path, (size_t)(map->relative - map->path), folder) &&
                   has_generated_layer(log, map->path);
    free(folder);
    return is_copy;
}
