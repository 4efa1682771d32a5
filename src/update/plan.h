/* The update stage: what to keep, change, add and remove so that the generated layer shows the
 * geometry. change.h applies the result to the map's bytes. */
#pragma once

#include "extract/extract.h"
#include "geometry/geometry.h"
#include "settings/config.h"
#include "update/change.h"

typedef struct {
    const tmxi_map *map;
    const tmxi_layer *layer; /* The generated one, or NULL if there is none yet. */
    const tmxi_config *config;
    const tmxi_options *options;
    const char *rule; /* The detection rule that won, or NULL. */
    const tmxi_sources *sources;
    const tmxi_geometry *geometry;
    bool force; /* It may remove what a designer has edited. */
} tmxi_plan_input;

/* Zero is none. It points into the map, and to the names in the geometry and its solids. */
typedef struct {
    tmxc_plan public_data; /* First, so that a pointer to it is a pointer to the whole. */
    const tmxi_map *map;
    tmxi_layer_change change;
    int32_t first_new_id;
    bool updates_on_save;
    tmxi_arena arena;
} tmxi_plan;

/* Fills a zeroed plan, but for its colliders. It needs tmxi_plan_free in any case. */
bool tmxi_plan_make(const tmxi_plan_input *input, tmxi_plan *plan, tmxc_error *error);
void tmxi_plan_free(tmxi_plan *plan);

void tmxi_plan_write_json(const tmxi_plan *plan, tmxi_buffer *out);
