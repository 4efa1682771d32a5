/* Finding the generated layer, which is known by its marker property. */
#pragma once

#include "settings/config.h"

#define TMXI_MARKER "tmxcollider"

/* The marker's values. They differ only in the names of stored settings: "tmxcollider.y-up" in the
 * first, and "tmxcollider_y_up" in the second. */
enum { TMXI_DOTTED_VERSION = 1, TMXI_UNDERSCORED_VERSION };
#define TMXI_UNDERSCORED_PREFIX "tmxcollider_"

enum { TMXI_MAX_GENERATED_LAYERS = 100 }; /* That are updated or merged at once. */

/* Sets `is_generated` on the layers of a map that was just read. */
void tmxi_generated_mark(tmxi_map *map);

/* The first generated layer from `layer` on, which may be NULL; or NULL. */
const tmxi_layer *tmxi_generated_from(const tmxi_layer *layer);

/* 0 if it is none that this program knows. */
int tmxi_generated_version(const tmxi_layer *layer);

/* The name that a generated layer was made under, or NULL if it stores none. */
const char *tmxi_generated_made_as(const tmxi_layer *layer);

bool tmxi_generated_check_count(const tmxi_map *map, tmxc_error *error);
bool tmxi_generated_check_version(const tmxi_map *map, const tmxi_layer *layer, tmxc_error *error);

/* Sets *found to the layer to use, or NULL if there is none yet. `asked` is the caller's
 * object-layer setting, or NULL; `usual` is what it would be without. A layer is found by its name,
 * or by the name that it was made under. A name that finds none stands for a new layer. The
 * other layers get a warning if they are `left_out`. */
bool tmxi_generated_find(const tmxi_map *map, const char *asked, const char *usual, bool left_out,
                         const tmxi_layer **found, tmxc_error *error);

/* Writes the name for a new layer: `wanted`, with " (generated)" if another layer has it. */
void tmxi_generated_name(const tmxi_map *map, const char *wanted, tmxi_buffer *name);
