#include "cli/files.h"

#include <stdlib.h>

#include "base/os/file.h"
#include "base/text.h"

bool cli_add_path(cli_log *log, tmxi_dictionary *paths, const char *path, bool with_version) {
    size_t count = paths->entries.count;
    uint64_t *version = tmxi_dictionary_slot(paths, 0, path);
    bool is_new = cli_check_memory(log, version) && paths->entries.count > count;
    if (is_new && with_version) {
        *version = tmxi_file_version(path);
    }
    return is_new;
}

bool cli_is_same_file(cli_log *log, const char *one, const char *other) {
    char *real_one = tmxi_file_real_path(one);
    char *real_other = tmxi_file_real_path(other);
    bool same = cli_check_memory(log, real_one && real_other) && tmxi_same(real_one, real_other);
    free(real_one);
    free(real_other);
    return same;
}

bool cli_check_folder(cli_log *log, const char *path) {
    tmxi_file_kind kind = tmxi_file_kind_of(path);
    return kind == TMXI_FOLDER ||
           cli_say(log, CLI_FILE_MISSING, path,
                   kind == TMXI_MISSING ? "no such folder; check the path"
                                        : "this is a file; name the project's folder");
}
