/* The cells and shapes of a building as lines, in the screen's pixels. */
#ifndef TMXI_RENDER_BUILDING_VIEW_H
#define TMXI_RENDER_BUILDING_VIEW_H

#include "export/colliders.h"
#include "render/contours.h"

/* A building with its cells. */
typedef struct {
    const tmxi_colliders *colliders;
    const tmxc_building *building;
    const tmxi_run *runs;
    size_t run_count;
} tmxi_building_view;

/* The site of each building. free() ends it; NULL when memory is out. */
tmxi_building_view *tmxi_building_views(const tmxi_colliders *colliders);

/* With `each`, every cell has an outline of its own. */
void tmxi_contours_cells(tmxi_contours *contours, const tmxi_building_view *view, bool each);

/* A building's shapes are counted through its boxes, polygons, circles and chains. */
size_t tmxi_building_view_shapes(const tmxi_building_view *view);

/* Of a shape that is no chain. */
uint32_t tmxi_building_view_material(const tmxi_building_view *view, size_t index);

/* A hole is wound the other way than all else. */
void tmxi_contours_shape(tmxi_contours *contours, const tmxi_building_view *view, size_t index);
void tmxi_contours_shapes(tmxi_contours *contours, const tmxi_building_view *view);

/* Adds the segments of one material from `*next` on, moves past them, and gives the material. */
uint32_t tmxi_contours_segments(tmxi_contours *contours, const tmxi_building_view *view,
                                const tmxc_chain *chain, size_t *next);

#endif
