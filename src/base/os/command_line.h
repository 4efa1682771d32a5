/* The words of the command line, as a Unix shell would have given them. */
#ifndef TMXI_BASE_OS_COMMAND_LINE_H
#define TMXI_BASE_OS_COMMAND_LINE_H

#include <stdbool.h>

#include "base/arena.h"

typedef struct {
    int count;
    char **words; /* In UTF-8. */
    tmxi_arena arena;
} tmxi_command_line;

/* Takes the arguments of main(). Each of these is false when memory is out. */
bool tmxi_command_line_get(int count, char **words, tmxi_command_line *line);

/* For Windows, once the words that are not paths have been copied. Puts slashes in place of the
 * backslashes of every word, and replaces each of `paths` that holds * or ? by what it matches, in
 * sorted order. `paths` is a TMXI_ARRAY of words. */
#define TMXI_COMMAND_LINE_EXPAND(line, paths)                                                      \
    tmxi_command_line_expand(line, &(paths).items, &(paths).count, &(paths).capacity)

bool tmxi_command_line_expand(tmxi_command_line *line, const char ***paths, size_t *count,
                              size_t *capacity);

static inline void tmxi_command_line_free(tmxi_command_line *line) {
    tmxi_arena_free(&line->arena);
}

#endif
