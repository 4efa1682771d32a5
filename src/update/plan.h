/* The rules of the generated layer: what `update` keeps, changes, adds and removes. */
#ifndef TMXI_UPDATE_PLAN_H
#define TMXI_UPDATE_PLAN_H

#include "export/colliders.h"
#include "settings/config.h"
#include "update/change.h"

typedef struct {
    tmxc_plan shown; /* First, so that a pointer to it is a pointer to the whole. */
    const tmxi_map *map;
    tmxi_colliders *colliders;
    tmxi_layer_change change;
    int32_t first_new_id;
    bool updates_on_save;
    tmxi_arena arena;
} tmxi_plan;

/* Completes a zeroed plan that has its map and colliders. `rule` is the detection rule that won. */
bool tmxi_plan_make(tmxi_plan *plan, const tmxi_config *config, const char *rule, bool force,
                    tmxc_error *error);
void tmxi_plan_free(tmxi_plan *plan);

void tmxi_plan_write_json(const tmxi_plan *plan, tmxi_buffer *out);

#endif
