/* The geometry stage: from solids to each building's colliders, in pixels as they lie on screen. */
#pragma once

#include "base/table.h"
#include "geometry/stats.h"

/* Zero is none. The solids must outlive it. */
typedef struct {
    const tmxi_solids *solids;
    double metre; /* These two are as in the options. */
    bool y_up;
    tmxi_layer_shapes *layers; /* For each cell layer. Their materials index the next list. */
    tmxc_material *materials;  /* One at least, with unique names, in the order of first use. */
    size_t material_count;
    const uint32_t *material_numbers; /* For each material of the solids: its index plus 1, or 0. */
    tmxi_stats stats;                 /* With seams only if the options ask. */
    const char *summary;
    /* An index of the colliders, by building and then by kind. See tmxi_collider_at. */
    uint32_t *order, *starts;
    /* By tmxi_collider_key, for those that a designer has edited: the index of a record of the
     * solids, plus 1. */
    tmxi_table records;
    tmxi_arena arena;
} tmxi_geometry;

/* Fills zeroed `geometry`, which needs tmxi_geometry_free in any case, and warns of what Box2D
 * cannot hold. */
bool tmxi_geometry_make(const tmxi_solids *solids, tmxi_shape_options options,
                        const tmxi_reporter *reporter, tmxi_geometry *geometry, tmxc_error *error);

/* The first keeps only the materials, the counts and the summary. */
void tmxi_geometry_free_shapes(tmxi_geometry *geometry);
void tmxi_geometry_free(tmxi_geometry *geometry);

/* The number of a building's first collider of a kind. With TMXI_KINDS, the end of its colliders.
 */
static inline size_t tmxi_first_collider(const tmxi_geometry *geometry, size_t building,
                                         tmxi_collider_kind kind) {
    return geometry->starts[building * TMXI_KINDS + kind];
}

/* A view of one collider. Its places are without `offset`, that of its layer. */
typedef struct {
    tmxi_point offset;
    uint32_t material;          /* Unless it is a chain. */
    tmxi_rect cells;            /* All 0 unless it is just those cells. */
    tmxi_point corner, size;    /* Of a box, or of the square around a circle. */
    const tmxi_corner *corners; /* Of a polygon or chain; else NULL. */
    size_t point_count, segment_count;
    bool is_circle, is_hole, is_reversed;
} tmxi_collider;

/* An entry of `order` is an index into a layer's boxes, or with this bit, into its other shapes. */
#define TMXI_IS_SHAPE 0x80000000U

static inline uint64_t tmxi_collider_key(size_t layer, size_t entry) {
    return (uint64_t)layer << 32 | entry;
}

static inline tmxi_point tmxi_box_corner(const tmxi_solids *solids, const tmxi_box *box) {
    return tmxi_apply(&solids->layout.lattice.plane, (tmxi_point){box->cells.x, box->cells.y});
}

tmxi_collider tmxi_collider_of_shape(const tmxi_shapes *shapes, size_t index);

static inline tmxi_collider tmxi_collider_at(const tmxi_geometry *geometry, size_t building,
                                             size_t number) {
    const tmxi_solids *solids = geometry->solids;
    size_t layer = solids->buildings[building].layer;
    tmxi_point offset = solids->layers.items[layer].offset;
    uint32_t entry = geometry->order[number];
    if (entry & TMXI_IS_SHAPE) {
        tmxi_collider collider =
            tmxi_collider_of_shape(&geometry->layers[layer].shapes, entry & ~TMXI_IS_SHAPE);
        collider.offset = offset;
        collider.is_reversed = geometry->y_up;
        return collider;
    }
    const tmxi_box *box = &geometry->layers[layer].boxes.items[entry];
    const tmxi_affine *plane = &solids->layout.lattice.plane;
    return (tmxi_collider){
        .offset = offset,
        .material = box->material,
        .cells = box->cells,
        .corner = tmxi_box_corner(solids, box),
        .size = {box->cells.width * plane->across.x, box->cells.height * plane->down.y},
        .is_reversed = geometry->y_up};
}

/* Turning y over mirrors a shape, so with y_up these two list its corners backward. */
static inline tmxi_point tmxi_collider_point(const tmxi_collider *collider, size_t index) {
    index = collider->is_reversed ? collider->segment_count - index : index;
    return tmxi_plus(collider->corners[index < collider->point_count ? index : 0].at,
                     collider->offset);
}

static inline uint32_t tmxi_segment_material(const tmxi_collider *chain, size_t index) {
    return chain->corners[chain->is_reversed ? chain->segment_count - 1 - index : index].material;
}
