/* The properties that `update` keeps on the generated layer: the marker and the stored settings. */
#pragma once

#include "settings/config.h"
#include "update/change.h"

/* Zero is none. tmxi_settings_free ends its settings. */
typedef struct {
    const tmxi_layer *layer; /* The generated layer in use, or NULL. */
    tmxi_settings settings;  /* Without those that the flags unset. */
    bool others_follow;      /* The caller goes on to the other generated layers. */
} tmxi_stored;

/* Finds the generated layer unless the caller has set it, reads its settings, and warns of those
 * that hide the project's. */
bool tmxi_stored_read(const tmxi_map *map, const tmxi_config *config, tmxi_stored *stored,
                      tmxc_error *error);

/* Adds to change->properties what differs from change->layer as it is. `rule` is the detection rule
 * that won, or NULL, and `version` is the one that the layer is to have. The text is kept in
 * `arena`. False when memory is out. */
bool tmxi_stored_write(const tmxi_config *config, const char *rule, int version,
                       tmxi_layer_change *change, tmxi_arena *arena);
