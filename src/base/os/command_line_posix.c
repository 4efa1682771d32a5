#include "base/os/command_line.h"

bool tmxi_command_line_get(int count, char **words, tmxi_command_line *line) {
    *line = (tmxi_command_line){.count = count, .words = words};
    return true;
}

bool tmxi_command_line_expand(tmxi_command_line *line, const char ***paths, size_t *count,
                              size_t *capacity) {
    (void)line, (void)paths, (void)count, (void)capacity; /* The shell has done it. */
    return true;
}
