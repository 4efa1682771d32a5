/* The collider of one tile with its flips. It is worked out once, for cell 0,0, and then copied. */
#pragma once

#include "extract/tile_shapes.h"

typedef struct {
    /* The tag of its cell: a material if it fills the cell, TMXI_SHAPED if it has only smaller
     * shapes, or TMXI_ERASED if nothing is left of it. */
    uint32_t whole;
    size_t first, count; /* Its other shapes. */
    uint64_t corners;    /* Of those. */
    bool is_separate;
} tmxi_tile_collider;

/* The collider's shapes are added to `shapes`. */
bool tmxi_tile_collider_make(tmxi_extractor *state, const tmxi_placed_tile *placed,
                             tmxi_shapes *shapes, tmxi_tile_collider *collider);

/* Adds the collider's shapes to `placed`, moved to a cell. False when memory is out. */
bool tmxi_tile_collider_place(const tmxi_lattice *lattice, const tmxi_shapes *shapes,
                              const tmxi_tile_collider *collider, tmxi_cell cell,
                              tmxi_shapes *placed);
