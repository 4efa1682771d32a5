/* Finding layers by the names that settings give. */
#ifndef TMXI_EXTRACT_LAYER_NAMES_H
#define TMXI_EXTRACT_LAYER_NAMES_H

#include "extract/scene.h"

/* Sets `is_named` for each layer of the map, in order, that an item of the setting layer or objects
 * names. A generated layer is never named. An item that names nothing fails, unless allow-empty. */
bool tmxi_find_named_layers(tmxi_scene *scene, tmxi_setting_id id, bool *is_named);

/* The same for one name, with `found` set if it names any. False when memory is out. */
bool tmxi_mark_layers(const tmxi_map *map, tmxi_layer_kind kind, const char *name, bool *is_named,
                      bool *found);

/* Writes "the map's tile layers are ...", or the like. */
void tmxi_put_layers(const tmxi_map *map, tmxi_layer_kind kind, tmxi_buffer *words);

#endif
