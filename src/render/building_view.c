#include "render/building_view.h"

enum { CIRCLE_POINTS = 64 };

tmxi_building_view *tmxi_building_views(const tmxi_colliders *colliders) {
    const tmxi_cell_layers *cell_layers = &colliders->cell_layers;
    size_t count = colliders->shown.building_count;
    size_t run_count = 0;
    for (size_t s = 0; s < cell_layers->count; s++) {
        run_count += cell_layers->items[s].cells.count;
    }
    tmxi_building_view *views =
        tmxi_allocate(count * sizeof *views + run_count * sizeof(tmxi_run), 1);
    if (!views) {
        return NULL;
    }
    for (size_t s = 0; s < cell_layers->count; s++) {
        for (size_t i = 0; i < cell_layers->items[s].cells.count; i++) {
            views[cell_layers->items[s].cells.items[i].building].run_count++;
        }
    }
    tmxi_run *runs = (tmxi_run *)(views + count);
    for (size_t i = 0, next = 0; i < count; i++) {
        size_t own = views[i].run_count;
        views[i] = (tmxi_building_view){.colliders = colliders,
                                        .building = &colliders->buildings[i],
                                        .runs = runs + next,
                                        .run_count = 0};
        next += own;
    }
    for (size_t s = 0; s < cell_layers->count; s++) {
        for (size_t i = 0; i < cell_layers->items[s].cells.count; i++) {
            tmxi_run run = cell_layers->items[s].cells.items[i];
            tmxi_building_view *view = &views[run.building];
            runs[(size_t)(view->runs - runs) + view->run_count++] = run;
        }
    }
    return views;
}

static void trace_row(tmxi_contours *contours, const tmxi_building_view *view, tmxi_cell first,
                      int32_t length) {
    const tmxi_lattice *lattice = &view->colliders->layout.lattice;
    tmxi_point offset = {view->building->offset_x, view->building->offset_y};
    tmxi_point corners[TMXI_MOST_CELL_CORNERS] = {{0, 0}, {length, 0}, {length, 1}, {0, 1}};
    size_t count = 4;
    if (tmxi_lattice_is_shifted(lattice)) {
        count = tmxi_lattice_outline(lattice, first, corners); /* Their runs are single cells. */
    } else {
        for (size_t i = 0; i < count; i++) {
            corners[i] =
                tmxi_apply(&lattice->plane, tmxi_plus(corners[i], (tmxi_point){first.x, first.y}));
        }
    }
    tmxi_contours_begin(contours, true);
    for (size_t i = 0; i < count; i++) {
        tmxi_contours_to(contours, tmxi_plus(corners[i], offset));
    }
}

void tmxi_contours_cells(tmxi_contours *contours, const tmxi_building_view *view, bool each) {
    for (const tmxi_run *run = view->runs; run < view->runs + view->run_count; run++) {
        int32_t length = each ? 1 : run->end - run->start;
        for (int32_t x = run->start; x < run->end; x += length) {
            trace_row(contours, view, (tmxi_cell){x, run->y}, length);
        }
    }
}

size_t tmxi_building_view_shapes(const tmxi_building_view *view) {
    const tmxc_building *building = view->building;
    return building->box_count + building->polygon_count + building->circle_count +
           building->chain_count;
}

uint32_t tmxi_building_view_material(const tmxi_building_view *view, size_t index) {
    const tmxc_building *building = view->building;
    if (index < building->box_count) {
        return building->boxes[index].material;
    }
    index -= building->box_count;
    return index < building->polygon_count
               ? building->polygons[index].material
               : building->circles[index - building->polygon_count].material;
}

static void trace_points(tmxi_contours *contours, const tmxi_building_view *view, bool is_closed,
                         const tmxc_point *points, size_t count) {
    tmxi_contours_begin(contours, is_closed);
    for (size_t i = 0; i < count; i++) {
        tmxi_contours_to(contours, tmxi_in_pixels(view->colliders, points[i]));
    }
}

void tmxi_contours_shape(tmxi_contours *contours, const tmxi_building_view *view, size_t index) {
    const tmxc_building *building = view->building;
    if (index < building->box_count) {
        tmxc_box box = building->boxes[index];
        tmxc_point corners[] = {{box.cx - box.hw, box.cy - box.hh},
                                {box.cx + box.hw, box.cy - box.hh},
                                {box.cx + box.hw, box.cy + box.hh},
                                {box.cx - box.hw, box.cy + box.hh}};
        trace_points(contours, view, true, corners, 4);
        return;
    }
    index -= building->box_count;
    if (index < building->polygon_count) {
        const tmxc_polygon *polygon = &building->polygons[index];
        trace_points(contours, view, true, polygon->points, polygon->point_count);
        return;
    }
    index -= building->polygon_count;
    if (index < building->circle_count) {
        tmxc_circle circle = building->circles[index];
        tmxc_point points[CIRCLE_POINTS];
        for (int i = 0; i < CIRCLE_POINTS; i++) {
            tmxi_point at =
                tmxi_around((tmxi_point){circle.cx, circle.cy}, circle.radius, i, CIRCLE_POINTS);
            points[i] = (tmxc_point){at.x, at.y};
        }
        trace_points(contours, view, true, points, CIRCLE_POINTS);
        return;
    }
    const tmxc_chain *chain = &building->chains[index - building->circle_count];
    trace_points(contours, view, chain->loop, chain->points, chain->point_count);
}

void tmxi_contours_shapes(tmxi_contours *contours, const tmxi_building_view *view) {
    for (size_t i = 0; i < tmxi_building_view_shapes(view); i++) {
        tmxi_contours_shape(contours, view, i);
    }
}

uint32_t tmxi_contours_segments(tmxi_contours *contours, const tmxi_building_view *view,
                                const tmxc_chain *chain, size_t *next) {
    size_t first = *next;
    while (*next < chain->segment_count && chain->materials[*next] == chain->materials[first]) {
        ++*next;
    }
    trace_points(contours, view, false, chain->points + first, *next - first);
    tmxi_contours_to(contours,
                     tmxi_in_pixels(view->colliders, chain->points[*next % chain->point_count]));
    return chain->materials[first];
}
