/* The result that callers see. */
#ifndef TMXI_EXPORT_COLLIDERS_H
#define TMXI_EXPORT_COLLIDERS_H

#include "extract/layout.h"
#include "extract/materials.h"
#include "geometry/layer_shapes.h"
#include "tmxcollider.h"

typedef struct {
    tmxc_colliders shown; /* First, so that a pointer to it is a pointer to the whole. */
    tmxi_layout layout;
    /* Once assembled, their cells, and all that is in `shapes`, have the numbers that `shown` gives
     * to buildings. The shapes keep their own numbers for materials. */
    tmxi_cell_layers cell_layers;
    tmxi_layer_shapes *shapes; /* For each cell layer. */
    uint32_t *material_places; /* For each of those numbers, the index in `shown`. */

    tmxc_building *buildings;
    tmxc_box *boxes;
    tmxc_polygon *polygons;
    tmxc_circle *circles;
    tmxc_chain *chains;
    tmxc_point *points;
    uint32_t *segments;
    size_t segment_count;
    tmxi_arena arena;
} tmxi_colliders;

/* Every function here that gives a bool gives false when memory is out. */

/* Fills the lists and the summary of `shown` from the shapes, given its sizes, units and source. */
bool tmxi_colliders_assemble(tmxi_colliders *colliders, const tmxi_materials *materials);

/* Its parts. The first is in metres.c, the second in material_list.c. */
bool tmxi_colliders_convert(tmxi_colliders *colliders);
bool tmxi_colliders_list_materials(tmxi_colliders *colliders, const tmxi_materials *materials);

/* From metres back to the screen's pixels. */
tmxi_point tmxi_in_pixels(const tmxi_colliders *colliders, tmxc_point metres);

/* Makes a building's shapes relative to a place on screen. */
void tmxi_building_move_origin(tmxi_colliders *colliders, size_t index, tmxi_point origin);

/* Frees the shapes, which after assembly only a plan needs. */
void tmxi_colliders_trim(tmxi_colliders *colliders);
void tmxi_colliders_free(tmxi_colliders *colliders);

/* Whether a material says nothing at all, and so needs no mention. */
bool tmxi_material_is_default(const tmxc_material *material);

/* Words such as "3 boxes, 1 polygon". */
void tmxi_put_shape_counts(tmxi_buffer *out, uint64_t boxes, uint64_t polygons, uint64_t circles,
                           uint64_t chains);

#endif
