/* Which layers are solid: those that the settings choose, or else those that are detected. */
#ifndef TMXI_EXTRACT_SOURCES_H
#define TMXI_EXTRACT_SOURCES_H

#include "extract/filters.h"

typedef struct {
    const tmxi_layer *layer;
    const char *why;  /* Words for a report. */
    bool is_searched; /* It was not chosen itself, but may hold tiles or objects that are. */
    /* Once it is painted or placed. By gid: the `whole` of its tile collider, plus 1. */
    tmxi_table solid_tiles;
    size_t object_count;
} tmxi_source_layer;

typedef struct {
    const tmxi_layer *layer;
    const tmxi_object *object;
} tmxi_source_object;

typedef struct {
    TMXI_ARRAY(tmxi_source_layer) layers;   /* Of tiles and of objects, in the map's order. */
    tmxi_detection rule;                    /* The one that won. */
    TMXI_ARRAY(tmxi_source_object) objects; /* Those that are buildings, once they are placed. */
} tmxi_sources;

/* Fills zeroed `sources`, which need tmxi_sources_free in any case. */
bool tmxi_sources_choose(tmxi_scene *scene, tmxi_sources *sources);
void tmxi_sources_free(tmxi_sources *sources);

/* NULL for a layer that is no source. */
const tmxi_source_layer *tmxi_source_of(const tmxi_sources *sources, const tmxi_layer *layer);

/* False for a searched layer on which nothing was found. */
static inline bool tmxi_source_counts(const tmxi_source_layer *source) {
    return source && (!source->is_searched || source->solid_tiles.count || source->object_count);
}

/* Words for a summary, such as: layer "Walls" (detection rule: layers). */
void tmxi_sources_describe(const tmxi_sources *sources, tmxi_buffer *words);

/* Whether a layer's name says that it is for collision. */
bool tmxi_is_named_solid(const tmxi_layer *layer);

#endif
