/* From the maps, folders and worlds on the command line, or in a project file, to the list of maps.
 */
#pragma once

#include "cli/batch.h"

void cli_find_maps(cli_batch *batch);
