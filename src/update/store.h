/* The properties that `update` keeps on the generated layer: the marker and the stored settings. */
#ifndef TMXI_UPDATE_STORE_H
#define TMXI_UPDATE_STORE_H

#include "settings/config.h"
#include "update/change.h"

/* Adds to change->properties what differs from the layer as it is. `rule` is the detection rule
 * that won, or NULL. The text is kept in `arena`. */
bool tmxi_store_settings(const tmxi_config *config, const char *rule, tmxi_layer_change *change,
                         tmxi_arena *arena, tmxc_error *error);

#endif
