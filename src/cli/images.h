/* A picture is never written over a map's own art, which often has the map's name. */
#pragma once

#include "cli/batch.h"

/* Adds the paths of a map's images to `images`. */
bool cli_find_images(cli_log *log, const tmxc_map *map, tmxi_dictionary *images);
bool cli_check_not_image(cli_log *log, const char *target, const tmxi_dictionary *images);

/* Fills `batch->images`, and rejects a target that is an image of any map in the batch. */
bool cli_check_batch_images(cli_batch *batch);
