/* Telling Tiled's files from others, so that no output replaces one and a search finds the maps. */
#ifndef TMXI_TILED_IDENTIFY_H
#define TMXI_TILED_IDENTIFY_H

#include "base/vfs.h"

/* Looks at the content, and knows a cut-off or conflicted file too. */
bool tmxi_identify(const char *path, tmxc_file_kind *kind, tmxc_error *error);

/* Whether a search should take the file for a map, which may be damaged. A .tmx or .tmj is one. Of
 * a .json or .xml, and with `of_any_name` of any other file, the content tells. */
bool tmxi_is_map(const tmxi_vfs *vfs, const char *path, bool of_any_name, bool *is_map,
                 tmxc_error *error);

#endif
