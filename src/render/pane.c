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
    size_t first_chain = tmxi_view_first(view, TMXI_CHAINS);
    size_t end = tmxi_view_first(view, TMXI_KINDS);
    tmxi_contours_colliders(contours, view);
    if (contours->points.count < TMXI_MOST_FILL_POINTS || first_chain == end) {
        state->backend->fill(state->backend, contours, colour, 0);
    }
    tmxi_contours_clear(contours);
    /* Shapes share edges, so the hatched ones come last, to keep their colours. */
    for (int is_hatched = 0; is_hatched < 2; is_hatched++) {
        for (size_t i = tmxi_view_first(view, TMXI_BOXES); i < first_chain; i++) {
            tmxi_collider collider = tmxi_view_collider(view, i);
            if ((state->styles[collider.material].hatch != 0) != is_hatched) {
                continue;
            }
            tmxi_contours_collider(contours, &collider);
            if (i + 1 == first_chain ||
                tmxi_view_collider(view, i + 1).material != collider.material) {
                draw_outlines(state, collider.material, true);
            }
        }
    }
    for (size_t i = first_chain; i < end; i++) {
        tmxi_collider chain = tmxi_view_collider(view, i);
        for (size_t next = 0; next < chain.segment_count;) {
            draw_outlines(state, tmxi_contours_segments(contours, &chain, &next), false);
        }
    }
}

/* Whether it has boxes of whole cells, and nothing else. */
static bool is_whole_cells(const tmxi_building_view *view) {
    size_t first = tmxi_view_first(view, TMXI_BOXES);
    size_t end = tmxi_view_first(view, TMXI_KINDS);
    bool is_whole = first < end && end == tmxi_view_first(view, TMXI_POLYGONS);
    for (size_t i = first; is_whole && i < end; i++) {
        is_whole = tmxi_view_collider(view, i).cells.width;
    }
    return is_whole;
}

static void draw_building(const drawer *state, const tmxi_pane *pane, tmxi_building_view view) {
    size_t index = view.number;
    if (pane->geometry && is_whole_cells(&view)) {
        draw_shapes(state, &view, tmxi_building_colour(index, BOTH_ALPHA));
        return;
    }
    tmxi_backend *backend = state->backend;
    bool shows_each = !pane->geometry && state->cell_size >= 4;
    tmxi_contours_cells(state->contours, &view, shows_each);
    backend->fill(backend, state->contours,
                  tmxi_building_colour(index, pane->geometry ? CELL_ALPHA : BOTH_ALPHA), 0);
    if (shows_each) {
        backend->stroke(backend, state->contours, TMXI_WHITE, state->line_width * 0.6);
    }
    tmxi_contours_clear(state->contours);
    if (pane->geometry) {
        draw_shapes(state, &view, tmxi_building_colour(index, SHAPE_ALPHA));
    }
}

static void put_title(tmxi_buffer *title, const tmxi_building_view *view, bool has_shapes) {
    const tmxi_solids *solids = view->geometry->solids;
    uint64_t cells = tmxi_building_at(solids, view->number)->cell_count;
    uint64_t counts[TMXI_KINDS];
    for (tmxi_collider_kind kind = 0; kind < TMXI_KINDS; kind++) {
        counts[kind] = tmxi_view_first(view, kind + 1) - tmxi_view_first(view, kind);
    }
    title->size = 0;
    tmxi_put_format(title, "%s: %" PRIu64 " cell%s%s", solids->buildings[view->number].id, cells,
                    tmxi_plural(cells), has_shapes ? ", " : "");
    if (has_shapes) {
        tmxi_put_shape_counts(title, counts);
    }
}

/* Each geometry lists the materials in its own order. NULL when memory is out. */
static tmxi_material_style *find_styles(const tmxi_geometry *own, const tmxi_geometry *chosen) {
    tmxi_material_style *styles = tmxi_allocate(own->material_count, sizeof *styles);
    for (size_t i = 0; styles && i < own->material_count; i++) {
        styles[i] = (tmxi_material_style){.colour = TMXI_WHITE, .hatch = 0};
        for (size_t tried = 0; tried < chosen->material_count; tried++) {
            size_t other = (i + tried) % chosen->material_count;
            if (tmxi_same(own->materials[i].name, chosen->materials[other].name)) {
                styles[i] = tmxi_material_style_at(chosen, other);
                break;
            }
        }
    }
    return styles;
}

void tmxi_pane_draw(const tmxi_pane *pane, const tmxi_geometry *chosen,
                    const tmxi_building_view *views, tmxi_backend *backend,
                    tmxi_contours *contours) {
    const tmxi_geometry *own = pane->geometry ? pane->geometry : chosen;
    double cell_size = fmin(chosen->solids->layout.tile_width, chosen->solids->layout.tile_height) *
                       contours->view.across.x;
    drawer state = {.backend = backend,
                    .contours = contours,
                    .styles = find_styles(own, chosen),
                    .cell_size = cell_size,
                    .line_width = fmin(fmax(cell_size / 9, 0.1), 2)};
    tmxi_buffer title = {0};
    tmxi_contours_clear(contours);
    for (size_t i = 0; state.styles && i < own->solids->building_count; i++) {
        tmxi_building_view view = views[i];
        view.geometry = own;
        put_title(&title, &view, pane->geometry != NULL);
        backend->group(backend, tmxi_buffer_text(&title));
        draw_building(&state, pane, view);
        backend->group(backend, NULL);
    }
    for (size_t i = 0; pane->geometry && i < own->stats.seams.points.count; i++) {
        tmxi_contours_line(contours, false, &own->stats.seams.points.items[i], 1);
    }
    tmxi_mark_seams(backend, contours, fmin(cell_size * 0.55, 10));
    contours->failed |= !state.styles || title.failed;
    tmxi_buffer_free(&title);
    free(state.styles);
}
