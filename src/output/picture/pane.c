#include "output/picture/pane.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"

enum { CELL_ALPHA = 0x38, SHAPE_ALPHA = 0x60, BOTH_ALPHA = 0x84 };

typedef struct {
    tmxi_pen *pen;
    tmxi_trace *trace;
    tmxi_drawn_look *looks; /* Of the pane's materials. */
    double cell_size, line_width;
} drawer;

static void draw_outlines(const drawer *state, uint32_t material, bool fills) {
    tmxi_drawn_look look = state->looks[material];
    if (look.hatch && fills) {
        state->pen->fill(state->pen, state->trace, look.colour & 0xC0FFFFFFU, look.hatch);
    }
    state->pen->stroke(state->pen, state->trace, look.colour,
                       state->line_width * (fills ? 1 : 1.5));
    tmxi_trace_clear(state->trace);
}

static void draw_shapes(const drawer *state, const tmxi_site *site, tmxi_colour colour) {
    tmxi_trace *trace = state->trace;
    const tmxc_building *building = site->building;
    tmxi_trace_shapes(trace, site);
    if (trace->points.count < TMXI_MOST_FILL_POINTS || !building->chain_count) {
        state->pen->fill(state->pen, trace, colour, 0);
    }
    tmxi_trace_clear(trace);
    size_t filled = tmxi_site_shapes(site) - building->chain_count;
    /* Shapes share edges, so the hatched ones come last, to keep their colours. */
    for (int is_hatched = 0; is_hatched < 2; is_hatched++) {
        for (size_t i = 0; i < filled; i++) {
            uint32_t material = tmxi_site_material(site, i);
            if ((state->looks[material].hatch != 0) != is_hatched) {
                continue;
            }
            tmxi_trace_shape(trace, site, i);
            if (i + 1 == filled || tmxi_site_material(site, i + 1) != material) {
                draw_outlines(state, material, true);
            }
        }
    }
    for (size_t i = 0; i < building->chain_count; i++) {
        for (size_t next = 0; next < building->chains[i].segment_count;) {
            draw_outlines(state, tmxi_trace_segments(trace, site, &building->chains[i], &next),
                          false);
        }
    }
}

static bool is_whole_cells(const tmxc_building *building) {
    bool is_whole = building->box_count && !building->polygon_count && !building->circle_count &&
                    !building->chain_count;
    for (size_t i = 0; is_whole && i < building->box_count; i++) {
        is_whole = building->boxes[i].cells.width;
    }
    return is_whole;
}

static void draw_building(const drawer *state, const tmxi_pane *pane, tmxi_site site,
                          size_t index) {
    if (pane->colliders && is_whole_cells(site.building)) {
        draw_shapes(state, &site, tmxi_building_colour(index, BOTH_ALPHA));
        return;
    }
    tmxi_pen *pen = state->pen;
    bool shows_each = !pane->colliders && state->cell_size >= 4;
    tmxi_trace_cells(state->trace, &site, shows_each);
    pen->fill(pen, state->trace,
              tmxi_building_colour(index, pane->colliders ? CELL_ALPHA : BOTH_ALPHA), 0);
    if (shows_each) {
        pen->stroke(pen, state->trace, TMXI_WHITE, state->line_width * 0.6);
    }
    tmxi_trace_clear(state->trace);
    if (pane->colliders) {
        draw_shapes(state, &site, tmxi_building_colour(index, SHAPE_ALPHA));
    }
}

static void put_title(tmxi_buffer *title, const tmxc_building *building, bool has_shapes) {
    title->size = 0;
    tmxi_put_format(title, "%s: %" PRIu64 " cell%s%s", building->id, building->cell_count,
                    tmxi_plural(building->cell_count), has_shapes ? ", " : "");
    if (has_shapes) {
        tmxi_put_shape_counts(title, building->box_count, building->polygon_count,
                              building->circle_count, building->chain_count);
    }
}

/* Each recipe lists the materials in its own order. NULL when memory is out. */
static tmxi_drawn_look *find_looks(const tmxc_colliders *own, const tmxc_colliders *whole) {
    tmxi_drawn_look *looks = tmxi_allocate(own->material_count, sizeof *looks);
    for (size_t i = 0; looks && i < own->material_count; i++) {
        looks[i] = (tmxi_drawn_look){TMXI_WHITE, 0};
        for (size_t tried = 0; tried < whole->material_count; tried++) {
            size_t other = (i + tried) % whole->material_count;
            if (tmxi_same(own->materials[i].name, whole->materials[other].name)) {
                looks[i] = tmxi_material_look(whole, other);
                break;
            }
        }
    }
    return looks;
}

void tmxi_pane_draw(const tmxi_pane *pane, const tmxi_colliders *whole, const tmxi_site *sites,
                    tmxi_pen *pen, tmxi_trace *trace) {
    const tmxi_colliders *own = pane->colliders ? pane->colliders : whole;
    double cell_size =
        fmin(whole->shown.tile_width, whole->shown.tile_height) * trace->view.across.x;
    drawer state = {pen, trace, find_looks(&own->shown, &whole->shown), cell_size,
                    fmin(fmax(cell_size / 9, 0.1), 2)};
    tmxi_buffer title = {0};
    tmxi_trace_clear(trace);
    for (size_t i = 0; state.looks && i < own->shown.building_count; i++) {
        tmxi_site site = {own, &own->buildings[i], sites[i].runs, sites[i].run_count};
        put_title(&title, site.building, pane->colliders != NULL);
        pen->group(pen, tmxi_buffer_text(&title));
        draw_building(&state, pane, site, i);
        pen->group(pen, NULL);
    }
    for (size_t i = 0; i < pane->tally.seams.count; i++) {
        tmxi_trace_line(trace, false, &pane->tally.seams.items[i], 1);
    }
    tmxi_mark_seams(pen, trace, fmin(cell_size * 0.55, 10));
    trace->failed |= !state.looks || title.failed;
    tmxi_buffer_free(&title);
    free(state.looks);
}
