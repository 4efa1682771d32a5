/* A seam is a point within a straight, open stretch of a level's surface where a shape that blocks
 * has a corner, on which a sliding body may catch. The surface is the same for every choice of
 * shapes, so one finder serves them all in turn. */
#pragma once

#include "geometry/layer_shapes.h"
#include "geometry/surface.h"

/* Zero is none. Release it with free(seams.points.items). */
typedef struct {
    uint64_t counts[TMXI_FACINGS];
    TMXI_ARRAY(tmxi_point) points; /* On screen, if the finder lists them. */
} tmxi_seams;

/* 64 corners of the ground's squares, side by side as the cells of a tmxi_word are. */
typedef struct {
    uint64_t key;
    uint64_t known;                  /* They touch a whole cell that blocks. */
    uint64_t straight[TMXI_FACINGS]; /* Of those, the ones within a straight stretch. */
    uint64_t unmet;                  /* Of those, the ones that are no seam yet. */
} tmxi_corner_word;

/* Zero is new, and `lists` may then be set. */
typedef struct tmxi_seam_finder {
    bool lists;
    tmxi_surface surface;
    TMXI_ARRAY(tmxi_corner_word) words;
    tmxi_table word_numbers; /* By key, from 1. */
    tmxi_table points;       /* Any other point that was met: its facing, and in which round. */
    uint64_t round;
    tmxi_seams *found;
} tmxi_seam_finder;

/* A bool result is false when out of memory. */

/* Begins a round, which fills zeroed `found`. All rounds must be of the same solids. */
bool tmxi_seams_begin(tmxi_seam_finder *finder, const tmxi_solids *solids, tmxi_seams *found);

/* Adds the seams at the corners of the shapes that were made of a layer. */
bool tmxi_seams_add(tmxi_seam_finder *finder, const tmxi_cell_layer *layer,
                    const tmxi_collision_class *classes, const tmxi_layer_shapes *made);

/* Likewise, as if each whole cell of the layer had been made a shape. */
bool tmxi_seams_add_cells(tmxi_seam_finder *finder, const tmxi_cell_layer *layer,
                          const tmxi_collision_class *classes);

void tmxi_seam_finder_free(tmxi_seam_finder *finder);
