#include "cli/exclude.h"

#include "base/glob.h"

bool cli_is_excluded(const cli_words *globs, const char *path, size_t known) {
    for (size_t i = 0; i < globs->count; i++) {
        if (tmxi_glob_matches_path(globs->items[i], path, known)) {
            return true;
        }
    }
    return false;
}
