/* From a labelled sheet to the shapes that a game gets. The sheet is left as it is, so that several
 * recipes can be tried on it. */
#ifndef TMXI_GEOMETRY_SHAPES_H
#define TMXI_GEOMETRY_SHAPES_H

#include "geometry/clip.h"
#include "geometry/merge.h"
#include "geometry/sheet.h"

typedef struct {
    const tmxi_lattice *lattice;
    const tmxi_role *roles; /* Of each material. */
    tmxi_merge_mode merge;
    bool makes_chains;
    double metre; /* In pixels. */
    tmxi_clipper *clipper;
} tmxi_recipe;

/* Trouble of one kind: how often, and where first, without the sheet's offset. */
typedef struct {
    size_t count;
    tmxi_point place;
} tmxi_mishap;

/* Zero is none. Both lists are in the order of the top-left corners. */
typedef struct {
    tmxi_boxes boxes; /* Whole cells of an upright lattice. All else is pieces. */
    tmxi_pieces pieces;
    tmxi_mishap slivers;   /* Left out, because Box2D cannot hold them. */
    tmxi_mishap unchained; /* Buildings that stay filled, because they have no sound outline. */
} tmxi_shapes;

bool tmxi_shapes_make(const tmxi_sheet *sheet, const tmxi_recipe *recipe, tmxi_shapes *shapes);
void tmxi_shapes_free(tmxi_shapes *shapes);

static inline void tmxi_mishap_note(tmxi_mishap *mishap, tmxi_point place) {
    mishap->place = mishap->count++ ? mishap->place : place;
}

#endif
