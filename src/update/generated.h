/* Finding the generated layer, which is known by its marker property. */
#pragma once

#include "tiled/map.h"

#define TMXI_MARKER "tmxcollider"
#define TMXI_MARKER_VERSION "1"
#define TMXI_STORED_PREFIX "tmxcollider."

/* Sets `is_generated` on the layers of a map that was just read. */
void tmxi_generated_mark(tmxi_map *map);

/* Sets *found to the layer to use, or NULL if there is none yet. `asked` is the caller's
 * object-layer setting, or NULL; `usual` is what it would be without. A layer is found by its name,
 * or by the name that it was made under. A name that finds none stands for a new layer. */
bool tmxi_generated_find(const tmxi_map *map, const char *asked, const char *usual,
                         const tmxi_layer **found, tmxc_error *error);

/* Writes the name for a new layer: `wanted`, with " (generated)" if another layer has it. */
void tmxi_generated_name(const tmxi_map *map, const char *wanted, tmxi_buffer *name);
