/* A building's cells and colliders as contours, in the screen's pixels. */
#pragma once

#include "geometry/geometry.h"
#include "render/contours.h"

typedef struct {
    const tmxi_geometry *geometry;
    size_t number;
    const tmxi_run *runs; /* Its cells. */
    size_t run_count;
} tmxi_building_view;

/* A view of each building, for free(). NULL when memory is out. */
tmxi_building_view *tmxi_building_views(const tmxi_geometry *geometry);

/* As tmxi_first_collider and tmxi_collider_at. */
static inline size_t tmxi_view_first(const tmxi_building_view *view, tmxi_collider_kind kind) {
    return tmxi_first_collider(view->geometry, view->number, kind);
}

static inline tmxi_collider tmxi_view_collider(const tmxi_building_view *view, size_t number) {
    return tmxi_collider_at(view->geometry, view->number, number);
}

/* With `each`, every cell has an outline of its own. */
void tmxi_contours_cells(tmxi_contours *contours, const tmxi_building_view *view, bool each);

/* A hole is wound the other way than all else. */
void tmxi_contours_collider(tmxi_contours *contours, const tmxi_collider *collider);
void tmxi_contours_colliders(tmxi_contours *contours, const tmxi_building_view *view);

/* Adds the segments of one material from `*next` on, moves past them, and gives the material. */
uint32_t tmxi_contours_segments(tmxi_contours *contours, const tmxi_collider *chain, size_t *next);
