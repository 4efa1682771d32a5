/* From one labelled cell layer to the shapes that Box2D gets. */
#pragma once

#include "geometry/cell_layer.h"
#include "geometry/polygon/clip.h"
#include "geometry/rects/merge.h"

/* What the solids that block become. */
typedef enum { TMXI_MAKES_BOXES, TMXI_MAKES_CHAINS, TMXI_MAKES_POLYGONS } tmxi_shape_style;

typedef struct {
    tmxi_merge_mode merge;
    tmxi_shape_style style;
    double metre;                   /* In pixels. */
    bool y_up;                      /* Points are listed for a y axis that grows upward. */
    struct tmxi_seam_finder *seams; /* Or NULL, if they are not wanted. */
    struct tmxi_joins *joins;       /* Or NULL, if only one choice is made of the solids. */
    /* The stage sets the rest itself, for the algorithms. */
    const tmxi_lattice *lattice;
    const tmxi_collision_class *classes; /* Of each material. */
    tmxi_clipper *clipper;
} tmxi_shape_options;

/* A problem of one kind: how often it arose, and where first, without the layer's offset. */
typedef struct {
    size_t count;
    tmxi_point place;
} tmxi_issue;

/* Zero is none. Both lists are in the order of the top-left corners. */
typedef struct {
    tmxi_boxes boxes; /* Whole cells of an upright lattice. */
    tmxi_shapes shapes;
    tmxi_issue slivers;   /* Left out, because Box2D cannot hold them. */
    tmxi_issue unchained; /* Buildings that stay filled, because they have no valid outline. */
    tmxi_issue uncut;     /* Buildings that stay boxes, because they have no valid polygons. */
    tmxi_issue unjoined;  /* Slopes that stay in the pieces of their tiles. */
} tmxi_layer_shapes;

/* What all merges of a layer share: its other shapes once they are joined, and the whole cells
 * that those take in. */
typedef struct {
    const tmxi_cell_layer *layer;
    tmxi_shapes shapes;
    tmxi_grid taken;
    tmxi_issue unjoined;
} tmxi_joined;

/* Keeps that from one choice to the next. Zero is empty. */
typedef struct tmxi_joins {
    TMXI_ARRAY(tmxi_joined) layers;
} tmxi_joins;

void tmxi_joins_free(tmxi_joins *joins);

bool tmxi_layer_shapes_make(const tmxi_cell_layer *layer, const tmxi_shape_options *options,
                            tmxi_layer_shapes *result);
void tmxi_layer_shapes_free(tmxi_layer_shapes *result);

static inline void tmxi_issue_note(tmxi_issue *issue, tmxi_point place) {
    issue->place = issue->count++ ? issue->place : place;
}

/* The lists of a collider file. */
typedef enum {
    TMXI_BOXES,
    TMXI_POLYGONS,
    TMXI_CIRCLES,
    TMXI_CHAINS,
    TMXI_KINDS
} tmxi_collider_kind;

static inline tmxi_collider_kind tmxi_kind_of(const tmxi_shapes *shapes, const tmxi_shape *shape) {
    if (shape->kind == TMXI_CONVEX) {
        return tmxi_shape_is_box(shapes, shape) ? TMXI_BOXES : TMXI_POLYGONS;
    }
    return shape->kind == TMXI_CIRCLE ? TMXI_CIRCLES : TMXI_CHAINS;
}
