/* The shapes of tiles, from their art. */
#pragma once

#include "settings/settings.h"
#include "tiled/image_store.h"

/* What was found in one tile's art. */
typedef struct {
    /* Rectangles and polygons in the tile's pixels; none if no pixel is solid. */
    const tmxi_object *shapes;
    size_t count;
    bool is_full; /* Every pixel is solid. */
} tmxi_tracing;

/* Zero but for its first four members, it is new. */
typedef struct {
    const tmxi_map *map;
    const tmxi_options *options;
    tmxi_trace_mode mode;
    double foot; /* The share of the art's height, from its bottom, that counts; 0 for all. */
    tmxi_image_store images;
    TMXI_ARRAY(tmxi_tracing) tracings;
    tmxi_dictionary known; /* By a tileset's address and an id: an index into those, plus 1. */
    tmxi_arena arena;
} tmxi_tracer;

/* Each tile is traced once. The shapes last as long as the tracer. */
bool tmxi_trace_tile(tmxi_tracer *tracer, const tmxi_tileset *tileset, uint32_t id,
                     tmxi_tracing *tracing, tmxc_error *error);

/* Wraps the error of an image that cannot be read, to say which tileset needs it. Gives false. */
bool tmxi_tracer_fail(const tmxi_tracer *tracer, const tmxi_tileset *tileset, tmxc_error *error);

void tmxi_tracer_free(tmxi_tracer *tracer);
