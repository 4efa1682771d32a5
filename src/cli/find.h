/* From the maps, folders and worlds on the command line to the list of maps. */
#ifndef TMXI_CLI_FIND_H
#define TMXI_CLI_FIND_H

#include "cli/batch.h"

void cli_find_maps(cli_batch *batch);

#endif
