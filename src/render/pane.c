#include "render/pane.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"

enum { CELL_ALPHA = 0x38, SHAPE_ALPHA = 0x60, BOTH_ALPHA = 0x84 };

typedef struct {
    tmxi_backend *backend;
    tmxi_contours *contours;
    tmxi_material_style *styles; /* Of the pane's materials. */
    double cell_size, line_width;
} drawer;

static void draw_outlines(const drawer *state, uint32_t material, bool fills) {
    tmxi_material_style style = state->styles[material];
    if (style.hatch && fills) {
        state->backend->fill(state->backend, state->contours, style.colour & 0xC0FFFFFFU,
                             style.hatch);
    }
    state->backend->stroke(state->backend, state->contours, style.colour,
                           state->line_width * (fills ? 1 : 1.5));
    tmxi_contours_clear(state->contours);
}

static void draw_shapes(const drawer *state, const tmxi_building_view *view, tmxi_colour colour) {
    tmxi_contours *contours = state->contours;
    const tmxc_building *building = view->building;
    tmxi_contours_shapes(contours, view);
    if (contours->points.count < TMXI_MOST_FILL_POINTS || !building->chain_count) {
        state->backend->fill(state->backend, contours, colour, 0);
    }
    tmxi_contours_clear(contours);
    size_t filled = tmxi_building_view_shapes(view) - building->chain_count;
    /* Shapes share edges, so the hatched ones come last, to keep their colours. */
    for (int is_hatched = 0; is_hatched < 2; is_hatched++) {
        for (size_t i = 0; i < filled; i++) {
            uint32_t material = tmxi_building_view_material(view, i);
            if ((state->styles[material].hatch != 0) != is_hatched) {
                continue;
            }
            tmxi_contours_shape(contours, view, i);
            if (i + 1 == filled || tmxi_building_view_material(view, i + 1) != material) {
                draw_outlines(state, material, true);
            }
        }
    }
    for (size_t i = 0; i < building->chain_count; i++) {
        for (size_t next = 0; next < building->chains[i].segment_count;) {
            draw_outlines(
                state, tmxi_contours_segments(contours, view, &building->chains[i], &next), false);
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

static void draw_building(const drawer *state, const tmxi_pane *pane, tmxi_building_view view,
                          size_t index) {
    if (pane->colliders && is_whole_cells(view.building)) {
        draw_shapes(state, &view, tmxi_building_colour(index, BOTH_ALPHA));
        return;
    }
    tmxi_backend *backend = state->backend;
    bool shows_each = !pane->colliders && state->cell_size >= 4;
    tmxi_contours_cells(state->contours, &view, shows_each);
    backend->fill(backend, state->contours,
                  tmxi_building_colour(index, pane->colliders ? CELL_ALPHA : BOTH_ALPHA), 0);
    if (shows_each) {
        backend->stroke(backend, state->contours, TMXI_WHITE, state->line_width * 0.6);
    }
    tmxi_contours_clear(state->contours);
    if (pane->colliders) {
        draw_shapes(state, &view, tmxi_building_colour(index, SHAPE_ALPHA));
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

/* Each set of options lists the materials in its own order. NULL when memory is out. */
static tmxi_material_style *find_styles(const tmxc_colliders *own, const tmxc_colliders *whole) {
    tmxi_material_style *styles = tmxi_allocate(own->material_count, sizeof *styles);
    for (size_t i = 0; styles && i < own->material_count; i++) {
        styles[i] = (tmxi_material_style){.colour = TMXI_WHITE, .hatch = 0};
        for (size_t tried = 0; tried < whole->material_count; tried++) {
            size_t other = (i + tried) % whole->material_count;
            if (tmxi_same(own->materials[i].name, whole->materials[other].name)) {
                styles[i] = tmxi_material_style_at(whole, other);
                break;
            }
        }
    }
    return styles;
}

void tmxi_pane_draw(const tmxi_pane *pane, const tmxi_colliders *whole,
                    const tmxi_building_view *views, tmxi_backend *backend,
                    tmxi_contours *contours) {
    const tmxi_colliders *own = pane->colliders ? pane->colliders : whole;
    double cell_size =
        fmin(whole->shown.tile_width, whole->shown.tile_height) * contours->view.across.x;
    drawer state = {.backend = backend,
                    .contours = contours,
                    .styles = find_styles(&own->shown, &whole->shown),
                    .cell_size = cell_size,
                    .line_width = fmin(fmax(cell_size / 9, 0.1), 2)};
    tmxi_buffer title = {0};
    tmxi_contours_clear(contours);
    for (size_t i = 0; state.styles && i < own->shown.building_count; i++) {
        tmxi_building_view view = {.colliders = own,
                                   .building = &own->buildings[i],
                                   .runs = views[i].runs,
                                   .run_count = views[i].run_count};
        put_title(&title, view.building, pane->colliders != NULL);
        backend->group(backend, tmxi_buffer_text(&title));
        draw_building(&state, pane, view, i);
        backend->group(backend, NULL);
    }
    for (size_t i = 0; i < pane->stats.seams.count; i++) {
        tmxi_contours_line(contours, false, &pane->stats.seams.items[i], 1);
    }
    tmxi_mark_seams(backend, contours, fmin(cell_size * 0.55, 10));
    contours->failed |= !state.styles || title.failed;
    tmxi_buffer_free(&title);
    free(state.styles);
}
