/* Recognises the copies that an earlier `update -o` wrote, which a search must skip. A map without
 * a generated layer is never taken for one, because it may be somebody's work. */
#pragma once

#include "cli/task.h"

/* Whether a map that was found, and that is the target of `source`, is an earlier copy of that. */
bool cli_is_earlier_copy(cli_log *log, const cli_map *map, const cli_map *source);

/* Whether a map was found in the output folder of `update -o`. Its own source may be gone. */
bool cli_is_in_output_folder(cli_log *log, const cli_arguments *arguments, const cli_map *map);
