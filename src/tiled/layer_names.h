/* Finding layers by the names that users give. A generated layer is never found. */
#pragma once

#include "tiled/map.h"

/* `is_named` has a place for each layer of the map. Sets it for those of one kind that a name
 * matches, and `found` if there are any. False when memory is out. */
bool tmxi_find_layers(const tmxi_map *map, tmxi_layer_kind kind, const char *name, bool *is_named,
                      bool *found);

/* The same for tile layers, object layers and groups, with all that is in those groups. */
bool tmxi_find_layers_within(const tmxi_map *map, const char *name, bool *is_named, bool *found);

/* The first layer of any kind that a name matches, or NULL. `path` is scratch space. */
const tmxi_layer *tmxi_find_any_layer(const tmxi_map *map, const char *name, tmxi_buffer *path);

/* Writes "the map's tile layers are ...", or the like. */
void tmxi_put_layers(const tmxi_map *map, tmxi_layer_kind kind, tmxi_buffer *words);

/* The same, but of many layers only those whose names are closest to `name`. */
void tmxi_put_closest_layers(const tmxi_map *map, tmxi_layer_kind kind, const char *name,
                             tmxi_buffer *words);

/* Whether a layer's name says that it is for collision. */
bool tmxi_is_named_solid(const tmxi_layer *layer);
