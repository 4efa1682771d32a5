/* Telling Tiled's files from others, so that no output replaces one and a search finds the maps. */
#pragma once

#include "base/vfs.h"

/* Tells the kind of a file from its content, even if it is cut off or has a git conflict. */
bool tmxi_identify(const char *path, tmxc_file_kind *kind, tmxc_error *error);

/* Whether a folder search should treat the file as a map, which may be damaged. A .tmx or .tmj is
 * one. The content decides for .json and .xml, and with `of_any_name` for every other ending. */
bool tmxi_is_map(const tmxi_vfs *vfs, const char *path, bool of_any_name, bool *is_map,
                 tmxc_error *error);
