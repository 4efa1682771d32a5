/* Which tile layers are solid: those that the settings name, or else those that are detected. */
#ifndef TMXI_SOLID_SOURCES_H
#define TMXI_SOLID_SOURCES_H

#include "solid/config.h"

typedef struct {
    const tmxi_layer *layer;
    const char *why; /* Words for a report. */
} tmxi_source_layer;

typedef struct {
    TMXI_ARRAY(tmxi_source_layer) layers; /* In the map's order. */
    const char *rule;                     /* The detection rule that won, or NULL. */
} tmxi_sources;

/* Fills zeroed `sources`. With `allow_none`, to detect nothing is no error. */
bool tmxi_sources_choose(const tmxi_map *map, const tmxi_config *config, bool allow_none,
                         tmxi_sources *sources, tmxi_error *error);

/* Why a layer is solid, or NULL if it is not. */
const char *tmxi_sources_why(const tmxi_sources *sources, const tmxi_layer *layer);

/* Words for a summary, such as: layer "Walls" (detection rule: layers). */
void tmxi_sources_describe(const tmxi_sources *sources, tmxi_buffer *words);

#endif
