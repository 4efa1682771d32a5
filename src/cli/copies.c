/* Telling the copies that an earlier `update -o` made from the maps that a search should find. A
 * map without a generated layer is never taken for one, because it may be somebody's work. */
#include "cli/cli.h"

#include <stdlib.h>

#include "base/os/file.h"
#include "base/path.h"
#include "base/text.h"

static bool has_generated_layer(const char *path, bool *failed) {
    tmxi_buffer bytes = {0};
    tmxc_error error;
    bool is_read = tmxi_file_read(path, &bytes, &error);
    bool has_marker = is_read && strstr(bytes.data, "\"tmxcollider\"");
    *failed |= !is_read && error.status == TMXC_ERROR_MEMORY;
    tmxi_buffer_free(&bytes);
    return has_marker;
}

bool cli_is_earlier_copy(const cli_map *map, const cli_map *source, bool *failed) {
    const char *name = tmxi_path_name(map->path);
    const char *source_name = tmxi_path_name(source->path);
    size_t size = strcspn(name, ".");
    return map->is_found && size == strcspn(source_name, ".") &&
           memcmp(name, source_name, size) == 0 && has_generated_layer(map->path, failed);
}

/* The real path of the folder that the first `size` bytes of `path` lie in, for free(); or NULL. */
static char *real_folder(const char *path, size_t size, bool *failed) {
    tmxi_buffer start = {0};
    tmxi_put_bytes(&start, path, size);
    tmxi_put(&start, "name");
    const char *inside = tmxi_buffer_text(&start);
    char *folder = start.failed ? NULL : tmxi_path_folder(inside);
    char *real = folder ? tmxi_file_real_path(folder) : NULL;
    *failed |= !real;
    free(folder);
    tmxi_buffer_free(&start);
    return real;
}

static bool lies_in(const char *path, size_t size, const char *folder, bool *failed) {
    char *real = real_folder(path, size, failed);
    bool is_inside = real && tmxi_starts_with(real, folder) &&
                     (real[strlen(folder)] == '/' || !real[strlen(folder)]);
    free(real);
    return is_inside;
}

bool cli_is_in_mirror(const cli_arguments *arguments, const cli_map *map, bool *failed) {
    const char *pattern = arguments->output;
    if (arguments->command != CLI_UPDATE || !pattern || !map->is_found ||
        !(strstr(pattern, "{path}") || strstr(pattern, "{dir}"))) {
        return false;
    }
    char *folder = real_folder(pattern, strcspn(pattern, "{"), failed);
    bool is_among = folder && *pattern != '{' &&
                    lies_in(map->path, strlen(map->path), folder, failed) &&
                    !lies_in(map->path, (size_t)(map->below - map->path), folder, failed) &&
                    has_generated_layer(map->path, failed);
    free(folder);
    return is_among;
}
