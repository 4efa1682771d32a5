#include "render/preview.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"

/* A map is shrunk to the first size, or enlarged by a whole factor towards the second. Several
 * panes each get half of that. */
enum { LARGEST_PANE = 2048, SMALL_PANE = 1600, MOST_ZOOM = 4 };
enum { MARGIN = 20, HEADING = 2 * TMXI_LINE_HEIGHT + 6, NARROWEST = 600, NARROWEST_PANE = 300 };
enum { LARGEST_SVG = 100000000, LARGEST_SVG_ART = 4096 };

#define GROUND 0xFF262B35U
#define ART_ALPHA 0x9C /* So that the colliders stand out. */

typedef struct {
    const tmxi_preview *preview;
    tmxc_picture *picture;
    tmxi_building_view *views;
    tmxi_legend legend;
    tmxi_contours contours;
    tmxi_buffer words;
    tmxi_backend *backend;
    tmxi_bounds bounds;    /* Of the map, on screen. */
    tmxi_point pane, slot; /* Sizes: a slot holds a pane, its caption and a margin. */
    double caption;
    size_t columns;
    tmxi_point legend_corner;
    double legend_width;
    tmxi_canvas art;
    double art_zoom;
} page;

static void measure_grid(const tmxi_layout *layout, tmxi_bounds *bounds) {
    int32_t width = layout->infinite ? 0 : layout->width;
    int32_t height = layout->infinite ? 0 : layout->height;
    /* The second row and column too, since they may be shifted. */
    width = (int32_t)fmin(width, TMXI_MAX_COORDINATE);
    height = (int32_t)fmin(height, TMXI_MAX_COORDINATE);
    const int32_t columns[] = {0, width > 1, width - 1};
    const int32_t rows[] = {0, height > 1, height - 1};
    for (int i = 0; width && height && i < 9; i++) {
        tmxi_point corners[TMXI_MOST_CELL_CORNERS];
        size_t count = tmxi_lattice_outline(&layout->lattice,
                                            (tmxi_cell){columns[i % 3], rows[i / 3]}, corners);
        while (count--) {
            tmxi_bounds_add(bounds, corners[count]);
        }
    }
}

static void measure_map(page *state) {
    const tmxi_solids *solids = state->preview->geometry->solids;
    const tmxi_layout *layout = &solids->layout;
    tmxi_bounds bounds = TMXI_NO_BOUNDS;
    measure_grid(layout, &bounds);
    for (size_t i = 0; i < state->preview->art_count; i++) {
        tmxi_art_measure(&state->preview->arts[i], &bounds);
    }
    state->contours.view = tmxi_translate(0, 0);
    for (size_t i = 0; i < solids->building_count; i++) {
        tmxi_contours_clear(&state->contours);
        tmxi_contours_cells(&state->contours, &state->views[i], false);
        tmxi_contours_colliders(&state->contours, &state->views[i]);
        tmxi_contours_measure(&state->contours, &bounds);
    }
    if (bounds.least.x > bounds.most.x) {
        bounds = (tmxi_bounds){{0, 0}, {layout->tile_width, layout->tile_height}};
    }
    state->bounds = (tmxi_bounds){{floor(bounds.least.x), floor(bounds.least.y)},
                                  {ceil(bounds.most.x), ceil(bounds.most.y)}};
}

static void choose_scale(page *state) {
    const tmxi_preview *preview = state->preview;
    tmxi_point size = tmxi_minus(state->bounds.most, state->bounds.least);
    double side = fmax(size.x, size.y) * (preview->pane_count > 1 ? 2 : 1);
    if (state->picture->scale == 0 && side > LARGEST_PANE) {
        /* Two digits, rounded down. */
        double exact = LARGEST_PANE / side;
        double unit = 1;
        while (exact * unit < 10) {
            unit *= 10;
        }
        state->picture->scale = floor(exact * unit) / unit;
    } else if (state->picture->scale == 0) {
        state->picture->scale = fmin(fmax(floor(SMALL_PANE / side), 1), MOST_ZOOM);
    }
    state->pane = (tmxi_point){fmax(ceil(size.x * state->picture->scale - 1e-6), 1),
                               fmax(ceil(size.y * state->picture->scale - 1e-6), 1)};
}

static tmxi_point slot_corner(const page *state, size_t index) {
    size_t row = index / state->columns;
    return (tmxi_point){MARGIN + state->slot.x * (double)(index % state->columns),
                        MARGIN + HEADING + state->slot.y * (double)row};
}

/* In as many columns as give the picture the shape nearest to a screen's. */
static tmxi_point arrange_panes(page *state) {
    size_t count = state->preview->pane_count;
    state->caption = count > 1 ? TMXI_LINE_HEIGHT : 0;
    state->slot = (tmxi_point){fmax(state->pane.x, count > 1 ? NARROWEST_PANE : 0) + MARGIN,
                               state->caption + state->pane.y + MARGIN - 6};
    tmxi_point best = {0, 0};
    double least = INFINITY;
    state->columns = 1;
    for (size_t columns = 1; columns <= count; columns++) {
        size_t rows = (count + columns - 1) / columns;
        tmxi_point size = {state->slot.x * (double)columns, state->slot.y * (double)rows};
        if (rows * columns <= count + 1 && fmax(size.x, size.y * 1.6) < least) {
            least = fmax(size.x, size.y * 1.6);
            best = size;
            state->columns = columns;
        }
    }
    return (tmxi_point){fmax(best.x + MARGIN, NARROWEST), best.y + MARGIN + HEADING};
}

/* The legend takes a slot that is left over, if it fits there. */
static tmxi_point arrange(page *state) {
    tmxi_point size = arrange_panes(state);
    size_t count = state->preview->pane_count;
    state->legend_corner = tmxi_plus(slot_corner(state, count), (tmxi_point){0, state->caption});
    state->legend_width = state->slot.x - MARGIN;
    if (count % state->columns == 0 ||
        tmxi_legend_draw(&state->legend, NULL, &state->contours, size, state->legend_width) >
            state->pane.y) {
        state->legend_corner = (tmxi_point){MARGIN, size.y - 4};
        state->legend_width = size.x - 2 * MARGIN;
        size.y +=
            tmxi_legend_draw(&state->legend, NULL, &state->contours, size, state->legend_width) + 4;
    }
    return (tmxi_point){size.x, size.y + 6};
}

static bool check_size(const page *state, tmxi_point size, tmxc_error *error) {
    const tmxi_preview *preview = state->preview;
    if (preview->is_png ? !tmxi_canvas_may_be(size.x, size.y)
                        : fmax(size.x, size.y) > LARGEST_SVG) {
        return TMXI_FAIL_ABOUT(error,
                               TMXI_ABOUT(TMXI_OVER_LIMIT, .file = preview->name,
                                          .advice = "; lower --scale, or leave it out"),
                               "the picture would be %" PRId64 "x%" PRId64
                               " pixels, which is over the limit",
                               (int64_t)fmin(size.x, 1e18), (int64_t)fmin(size.y, 1e18));
    }
    state->picture->width = (int32_t)size.x;
    state->picture->height = (int32_t)size.y;
    return true;
}

static tmxi_affine view_at(const page *state, double scale, tmxi_point corner) {
    return (tmxi_affine){
        {scale, 0}, {0, scale}, tmxi_minus(corner, tmxi_times(state->bounds.least, scale))};
}

/* The art is drawn no finer than it is itself. */
static double zoom_of_art(const page *state) {
    double zoom = fmax(state->picture->scale, 1);
    return state->preview->is_png
               ? zoom
               : fmax(zoom, fmax(state->pane.x, state->pane.y) / LARGEST_SVG_ART);
}

static bool has_art(const tmxi_preview *preview) {
    bool found = false;
    for (size_t map = 0; map < preview->art_count; map++) {
        for (size_t i = 0; i < preview->arts[map].layers.count; i++) {
            tmxi_bounds reach = preview->arts[map].layers.items[i].reach;
            found |= reach.least.x < reach.most.x;
        }
    }
    return found;
}

/* Once for all panes. */
static bool render_art(page *state) {
    const tmxi_preview *preview = state->preview;
    if (!has_art(preview)) {
        return true;
    }
    tmxi_canvas *art = &state->art;
    tmxi_affine view = view_at(state, state->picture->scale / state->art_zoom, (tmxi_point){0, 0});
    bool ok = tmxi_canvas_make(art, (int32_t)fmax(round(state->pane.x / state->art_zoom), 1),
                               (int32_t)fmax(round(state->pane.y / state->art_zoom), 1));
    for (size_t i = 0; ok && i < preview->art_count; i++) {
        ok = tmxi_art_draw(&preview->arts[i], view, art);
    }
    if (!ok) {
        return false;
    }
    for (size_t i = 0; i < (size_t)art->width * (size_t)art->height; i++) {
        art->pixels[i] = tmxi_over(tmxi_fade(art->pixels[i], ART_ALPHA), GROUND);
    }
    return true;
}

static void draw_box(page *state, tmxi_point corner, tmxi_point size, tmxi_colour colour) {
    state->contours.view = tmxi_translate(0, 0);
    tmxi_contours_clear(&state->contours);
    tmxi_contours_box(&state->contours, corner, size);
    state->backend->fill(state->backend, &state->contours, colour, 0);
}

/* Writes the words so far as a line whose top is at `corner`. */
static void draw_words(page *state, tmxi_point corner, double room, tmxi_colour colour) {
    state->backend->text(state->backend, (tmxi_point){corner.x, corner.y + 13}, TMXI_TEXT_SIZE,
                         colour, tmxi_text_within(&state->words, room));
    state->words.size = 0;
}

static void draw_heading(page *state) {
    const tmxi_preview *preview = state->preview;
    const tmxi_solids *solids = preview->geometry->solids;
    double room = state->picture->width - 2 * MARGIN;
    tmxi_put(&state->words, preview->title);
    if (!solids->layout.infinite) {
        tmxi_put_format(&state->words, ", %dx%d cells", solids->layout.width,
                        solids->layout.height);
    }
    tmxi_put(&state->words, ", scale ");
    tmxi_put_number(&state->words, state->picture->scale);
    draw_words(state, (tmxi_point){MARGIN, MARGIN}, room, TMXI_INK);
    tmxi_put_format(&state->words, "from %s", solids->source);
    state->backend->group(state->backend, solids->source);
    draw_words(state, (tmxi_point){MARGIN, MARGIN + TMXI_LINE_HEIGHT}, room, TMXI_PALE_INK);
    state->backend->group(state->backend, NULL);
}

static void put_caption(page *state, const tmxi_pane *pane) {
    tmxi_put_format(&state->words, "%s: ", pane->name);
    if (!pane->geometry) {
        tmxi_put_integer(&state->words, (int64_t)state->preview->geometry->solids->cell_count);
        return;
    }
    tmxi_put_shape_counts(&state->words, pane->geometry->stats.shapes);
    size_t seams = pane->geometry->stats.seams.points.count;
    tmxi_put_format(&state->words, ", %zu seam%s", seams, tmxi_plural(seams));
}

static void draw(page *state) {
    const tmxi_preview *preview = state->preview;
    draw_box(state, (tmxi_point){0, 0}, (tmxi_point){state->picture->width, state->picture->height},
             TMXI_PAPER);
    draw_heading(state);
    for (size_t i = 0; i < preview->pane_count; i++) {
        tmxi_point corner = slot_corner(state, i);
        if (state->caption > 0) {
            put_caption(state, &preview->panes[i]);
            draw_words(state, corner, state->slot.x - MARGIN, TMXI_INK);
            corner.y += state->caption;
        }
        draw_box(state, corner, state->pane, GROUND);
        if (state->art.pixels) {
            state->backend->image(state->backend, &state->art, corner, state->art_zoom);
        }
        state->contours.view = view_at(state, state->picture->scale, corner);
        tmxi_pane_draw(&preview->panes[i], preview->geometry, state->views, state->backend,
                       &state->contours);
    }
    tmxi_legend_draw(&state->legend, state->backend, &state->contours, state->legend_corner,
                     state->legend_width);
}

static bool lay_out_and_draw(page *state, tmxi_buffer *out, tmxc_error *error) {
    const tmxi_preview *preview = state->preview;
    measure_map(state);
    choose_scale(state);
    tmxi_point size = arrange(state);
    if (state->contours.failed) {
        return tmxi_no_memory(error);
    }
    state->art_zoom = zoom_of_art(state);
    if (!check_size(state, size, error) ||
        !tmxi_art_check_work(preview->arts, preview->art_count, state->bounds,
                             state->pane.x * state->pane.y / (state->art_zoom * state->art_zoom))) {
        return false;
    }
    if (render_art(state)) {
        state->backend =
            preview->is_png
                ? tmxi_png_backend(state->picture->width, state->picture->height)
                : tmxi_svg_backend(state->picture->width, state->picture->height, preview->title);
    }
    if (!state->backend) {
        return tmxi_no_memory(error);
    }
    draw(state);
    return state->backend->end(state->backend, out, error) &&
           ((!state->contours.failed && !state->words.failed) || tmxi_no_memory(error));
}

bool tmxi_preview_write(const tmxi_preview *preview, tmxi_buffer *out, tmxc_picture *picture,
                        tmxc_error *error) {
    picture->scale = preview->scale;
    page state = {
        .preview = preview,
        .picture = picture,
        .views = tmxi_building_views(preview->geometry),
        .legend = {.geometry = preview->geometry, .is_for_panes = preview->pane_count > 1}};
    bool ok = state.views ? lay_out_and_draw(&state, out, error) : tmxi_no_memory(error);
    free(state.views);
    free(state.art.pixels);
    tmxi_contours_free(&state.contours);
    tmxi_buffer_free(&state.words);
    return ok;
}
