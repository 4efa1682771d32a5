/* The program's arguments, as a Unix shell would have passed them. */
#pragma once

#include "base/arena.h"

typedef struct {
    int count;
    char **words; /* In UTF-8. */
    tmxi_arena arena;
} tmxi_command_line;

/* Takes the arguments of main(). Each of these is false when out of memory. */
bool tmxi_command_line_get(int count, char **words, tmxi_command_line *line);

/* Does on Windows what a Unix shell does: replaces each of `paths`, a TMXI_ARRAY of words, that
 * holds * or ? with its sorted matches. It also turns the backslashes of every word into slashes,
 * so copy the words that are not paths first. */
#define TMXI_COMMAND_LINE_EXPAND(line, paths)                                                      \
    tmxi_command_line_expand(line, &(paths).items, &(paths).count, &(paths).capacity)

bool tmxi_command_line_expand(tmxi_command_line *line, const char ***paths, size_t *count,
                              size_t *capacity);

static inline void tmxi_command_line_free(tmxi_command_line *line) {
    tmxi_arena_free(&line->arena);
}
