/* Where paths lead. What is written depends on the answers, so a question that runs out of memory
 * sets `failed`, and the caller must stop. */
#ifndef TMXI_CLI_PLACES_H
#define TMXI_CLI_PLACES_H

#include "cli/cli.h"

/* ---- files.c ---- */

bool cli_is_same_place(const char *one, const char *other, bool *failed);

/* ---- copies.c ---- */

/* Whether a map that was found, and that is the target of `source`, is an earlier copy of that. */
bool cli_is_earlier_copy(const cli_map *map, const cli_map *source, bool *failed);

/* Whether a map was found in the folder that `update -o` mirrors the searched one into. Its own
 * source may be gone. */
bool cli_is_in_mirror(const cli_arguments *arguments, const cli_map *map, bool *failed);

#endif
