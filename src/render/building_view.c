#include "render/building_view.h"

enum { CIRCLE_POINTS = 64 };

tmxi_building_view *tmxi_building_views(const tmxi_geometry *geometry) {
    const tmxi_cell_layers *layers = &geometry->solids->layers;
    const tmxi_cell_layer *end = layers->items + layers->count;
    size_t count = geometry->solids->building_count;
    size_t run_count = 0;
    for (const tmxi_cell_layer *layer = layers->items; layer < end; layer++) {
        run_count += layer->cells.count;
    }
    tmxi_building_view *views =
        tmxi_allocate(count * sizeof *views + run_count * sizeof(tmxi_run), 1);
    if (!views) {
        return NULL;
    }
    for (const tmxi_cell_layer *layer = layers->items; layer < end; layer++) {
        for (size_t i = 0; i < layer->cells.count; i++) {
            views[layer->building_numbers[layer->cells.items[i].building]].run_count++;
        }
    }
    tmxi_run *runs = (tmxi_run *)(views + count);
    for (size_t i = 0, next = 0; i < count; i++) {
        size_t own = views[i].run_count;
        views[i] = (tmxi_building_view){.geometry = geometry, .number = i, .runs = runs + next};
        next += own;
    }
    for (const tmxi_cell_layer *layer = layers->items; layer < end; layer++) {
        for (size_t i = 0; i < layer->cells.count; i++) {
            tmxi_building_view *view =
                &views[layer->building_numbers[layer->cells.items[i].building]];
            runs[(size_t)(view->runs - runs) + view->run_count++] = layer->cells.items[i];
        }
    }
    return views;
}

static void add_row(tmxi_contours *contours, const tmxi_lattice *lattice, tmxi_point offset,
                    tmxi_cell first, int32_t length) {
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
    const tmxi_solids *solids = view->geometry->solids;
    tmxi_point offset = solids->layers.items[solids->buildings[view->number].layer].offset;
    for (const tmxi_run *run = view->runs; run < view->runs + view->run_count; run++) {
        int32_t length = each ? 1 : run->end - run->start;
        for (int32_t x = run->start; x < run->end; x += length) {
            add_row(contours, &solids->layout.lattice, offset, (tmxi_cell){x, run->y}, length);
        }
    }
}

/* Boxes and circles are wound as the other colliders are, so that they can be filled together. */
void tmxi_contours_collider(tmxi_contours *contours, const tmxi_collider *collider) {
    static const tmxi_point box[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    tmxi_point half = tmxi_times(collider->size, 0.5);
    tmxi_point centre = tmxi_plus(tmxi_plus(collider->corner, half), collider->offset);
    half.y = collider->is_reversed ? -half.y : half.y;
    int count = collider->corners ? 0 : collider->is_circle ? CIRCLE_POINTS : 4;
    tmxi_contours_begin(contours, collider->segment_count == collider->point_count);
    for (int i = 0; i < count; i++) {
        tmxi_point way =
            collider->is_circle ? tmxi_around((tmxi_point){0, 0}, 1, i, count) : box[i];
        tmxi_point at = {centre.x + way.x * half.x, centre.y + way.y * half.y};
        tmxi_contours_to(contours, tmxi_quantize_point(at));
    }
    for (size_t i = 0; i < collider->point_count; i++) {
        tmxi_contours_to(contours, tmxi_quantize_point(tmxi_collider_point(collider, i)));
    }
}

void tmxi_contours_colliders(tmxi_contours *contours, const tmxi_building_view *view) {
    for (size_t i = tmxi_view_first(view, TMXI_BOXES); i < tmxi_view_first(view, TMXI_KINDS); i++) {
        tmxi_collider collider = tmxi_view_collider(view, i);
        tmxi_contours_collider(contours, &collider);
    }
}

uint32_t tmxi_contours_segments(tmxi_contours *contours, const tmxi_collider *chain, size_t *next) {
    uint32_t material = tmxi_segment_material(chain, *next);
    tmxi_contours_begin(contours, false);
    tmxi_contours_to(contours, tmxi_quantize_point(tmxi_collider_point(chain, *next)));
    while (*next < chain->segment_count && tmxi_segment_material(chain, *next) == material) {
        tmxi_contours_to(contours, tmxi_quantize_point(tmxi_collider_point(chain, ++*next)));
    }
    return material;
}
