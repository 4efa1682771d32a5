#include "output/picture/site.h"

enum { CIRCLE_POINTS = 64 };

tmxi_site *tmxi_sites_of(const tmxi_colliders *colliders) {
    const tmxi_sheets *sheets = &colliders->sheets;
    size_t count = colliders->shown.building_count;
    size_t run_count = 0;
    for (size_t s = 0; s < sheets->count; s++) {
        run_count += sheets->items[s].cells.count;
    }
    tmxi_site *sites = tmxi_allocate(count * sizeof *sites + run_count * sizeof(tmxi_run), 1);
    if (!sites) {
        return NULL;
    }
    for (size_t s = 0; s < sheets->count; s++) {
        for (size_t i = 0; i < sheets->items[s].cells.count; i++) {
            sites[sheets->items[s].cells.items[i].building].run_count++;
        }
    }
    tmxi_run *runs = (tmxi_run *)(sites + count);
    for (size_t i = 0, next = 0; i < count; i++) {
        size_t own = sites[i].run_count;
        sites[i] = (tmxi_site){colliders, &colliders->buildings[i], runs + next, 0};
        next += own;
    }
    for (size_t s = 0; s < sheets->count; s++) {
        for (size_t i = 0; i < sheets->items[s].cells.count; i++) {
            tmxi_run run = sheets->items[s].cells.items[i];
            tmxi_site *site = &sites[run.building];
            runs[(size_t)(site->runs - runs) + site->run_count++] = run;
        }
    }
    return sites;
}

static void trace_row(tmxi_trace *trace, const tmxi_site *site, tmxi_cell first, int32_t length) {
    const tmxi_lattice *lattice = &site->colliders->layout.lattice;
    tmxi_point offset = {site->building->offset_x, site->building->offset_y};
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
    tmxi_trace_begin(trace, true);
    for (size_t i = 0; i < count; i++) {
        tmxi_trace_to(trace, tmxi_plus(corners[i], offset));
    }
}

void tmxi_trace_cells(tmxi_trace *trace, const tmxi_site *site, bool each) {
    for (const tmxi_run *run = site->runs; run < site->runs + site->run_count; run++) {
        int32_t length = each ? 1 : run->end - run->start;
        for (int32_t x = run->start; x < run->end; x += length) {
            trace_row(trace, site, (tmxi_cell){x, run->y}, length);
        }
    }
}

size_t tmxi_site_shapes(const tmxi_site *site) {
    const tmxc_building *building = site->building;
    return building->box_count + building->polygon_count + building->circle_count +
           building->chain_count;
}

uint32_t tmxi_site_material(const tmxi_site *site, size_t index) {
    const tmxc_building *building = site->building;
    if (index < building->box_count) {
        return building->boxes[index].material;
    }
    index -= building->box_count;
    return index < building->polygon_count
               ? building->polygons[index].material
               : building->circles[index - building->polygon_count].material;
}

static void trace_points(tmxi_trace *trace, const tmxi_site *site, bool is_closed,
                         const tmxc_point *points, size_t count) {
    tmxi_trace_begin(trace, is_closed);
    for (size_t i = 0; i < count; i++) {
        tmxi_trace_to(trace, tmxi_in_pixels(site->colliders, points[i]));
    }
}

void tmxi_trace_shape(tmxi_trace *trace, const tmxi_site *site, size_t index) {
    const tmxc_building *building = site->building;
    if (index < building->box_count) {
        tmxc_box box = building->boxes[index];
        tmxc_point corners[] = {{box.cx - box.hw, box.cy - box.hh},
                                {box.cx + box.hw, box.cy - box.hh},
                                {box.cx + box.hw, box.cy + box.hh},
                                {box.cx - box.hw, box.cy + box.hh}};
        trace_points(trace, site, true, corners, 4);
        return;
    }
    index -= building->box_count;
    if (index < building->polygon_count) {
        const tmxc_polygon *polygon = &building->polygons[index];
        trace_points(trace, site, true, polygon->points, polygon->point_count);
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
        trace_points(trace, site, true, points, CIRCLE_POINTS);
        return;
    }
    const tmxc_chain *chain = &building->chains[index - building->circle_count];
    trace_points(trace, site, chain->loop, chain->points, chain->point_count);
}

void tmxi_trace_shapes(tmxi_trace *trace, const tmxi_site *site) {
    for (size_t i = 0; i < tmxi_site_shapes(site); i++) {
        tmxi_trace_shape(trace, site, i);
    }
}

uint32_t tmxi_trace_segments(tmxi_trace *trace, const tmxi_site *site, const tmxc_chain *chain,
                             size_t *next) {
    size_t first = *next;
    while (*next < chain->segment_count && chain->materials[*next] == chain->materials[first]) {
        ++*next;
    }
    trace_points(trace, site, false, chain->points + first, *next - first);
    tmxi_trace_to(trace,
                  tmxi_in_pixels(site->colliders, chain->points[*next % chain->point_count]));
    return chain->materials[first];
}
