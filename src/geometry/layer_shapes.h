/* From a labelled cell layer to the shapes that a game gets. The cell layer is left as it is, so
 * that several sets of options can be tried on it. */
#ifndef TMXI_GEOMETRY_LAYER_SHAPES_H
#define TMXI_GEOMETRY_LAYER_SHAPES_H

#include "geometry/cell_layer.h"
#include "geometry/polygon/clip.h"
#include "geometry/rects/merge.h"

typedef struct {
    const tmxi_lattice *lattice;
    const tmxi_collision_class *classes; /* Of each material. */
    tmxi_merge_mode merge;
    bool makes_chains;
    double metre; /* In pixels. */
    tmxi_clipper *clipper;
} tmxi_shape_options;

/* Trouble of one kind: how often, and where first, without the cell layer's offset. */
typedef struct {
    size_t count;
    tmxi_point place;
} tmxi_issue;

/* Zero is none. Both lists are in the order of the top-left corners. */
typedef struct {
    tmxi_boxes boxes; /* Whole cells of an upright lattice. All else is shapes. */
    tmxi_shapes shapes;
    tmxi_issue slivers;   /* Left out, because Box2D cannot hold them. */
    tmxi_issue unchained; /* Buildings that stay filled, because they have no sound outline. */
} tmxi_layer_shapes;

bool tmxi_layer_shapes_make(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                            tmxi_layer_shapes *result);
void tmxi_layer_shapes_free(tmxi_layer_shapes *result);

static inline void tmxi_issue_note(tmxi_issue *issue, tmxi_point place) {
    issue->place = issue->count++ ? issue->place : place;
}

#endif
