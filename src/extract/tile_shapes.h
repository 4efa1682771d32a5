/* A solid tile's shapes and materials, wherever it is placed. */
#pragma once

#include "extract/match.h"

typedef struct {
    tmxi_thing thing;     /* If it is no object, it is in cell 0,0. */
    tmxi_decision chosen; /* For tmxi_judge_shape. */
    bool wants_clear;     /* Its walkable area is wanted, not what is solid. */
    uint32_t gid;         /* For its flips. */
    uint32_t building;
} tmxi_placed_tile;

/* Adds the tile's shapes, and sets *tag to TMXI_SHAPED. A tile without any sets it to its material
 * instead, or as an object, adds the rectangle of its image. */
bool tmxi_add_tile_shapes(tmxi_extractor *extractor, const tmxi_placed_tile *placed,
                          tmxi_shapes *shapes, uint32_t *tag);

/* The material of any thing. `source` has only its owner and its turn. */
bool tmxi_find_material_of(tmxi_extractor *state, const tmxi_thing *thing,
                           tmxi_material_source source, uint32_t *material);
