#include "base/os/command_line.h"

bool tmxi_command_line_get(int count, char **words, tmxi_command_line *line) {
    *line = (tmxi_command_line){.count = count, .words = words};
    return true;
}
