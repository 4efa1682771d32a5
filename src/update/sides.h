/* The versions of a map in a merge, and the parts of them that `update` writes. */
#pragma once

#include "tiled/map.h"
#include "update/conflict.h"

typedef enum { TMXI_LAYER_PART, TMXI_NEXT_LAYER_ID, TMXI_NEXT_OBJECT_ID } tmxi_part_kind;

/* A generated layer, or the value of an id counter. */
typedef struct {
    tmxi_part_kind kind;
    tmxi_span span;
    const tmxi_layer *layer; /* NULL for a counter. */
} tmxi_part;

typedef TMXI_ARRAY(tmxi_part) tmxi_parts;

/* Zero is none. */
typedef struct {
    const tmxi_map *maps[TMXI_SIDE_COUNT]; /* The base may be NULL. */
    tmxi_parts parts[TMXI_SIDE_COUNT];     /* In the order of the text. */
    tmxi_table referred[TMXI_SIDE_COUNT];  /* The ids that properties refer to. */
} tmxi_sides;

/* Fills in the rest from the maps. The sides need tmxi_sides_free in any case. */
bool tmxi_sides_survey(tmxi_sides *sides, tmxc_error *error);
void tmxi_sides_free(tmxi_sides *sides);

/* What a generated layer of any side is on this one, or NULL. */
const tmxi_layer *tmxi_counterpart(const tmxi_sides *sides, tmxi_side side,
                                   const tmxi_layer *layer);
