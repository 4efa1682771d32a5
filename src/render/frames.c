#include "render/frames.h"

#include <inttypes.h>
#include <stdlib.h>

#include "render/building_view.h"
#include "render/rasterizer.h"
#include "tiled/layer_names.h"

#define MOST_PIXELS 2147483648.0 /* In all the frames of a map. */

enum { LINE_WIDTH = 2 }; /* Of an open chain, which has no area. */

typedef struct {
    const tmxi_map *map;
    tmxc_error *error;
    const tmxi_sources *sources;
    tmxi_art *art; /* Or NULL. */
    tmxi_contours cells, shapes, lines;
    tmxi_sprite sprite; /* Of a tile object, which brings its own art. */
} cutter;

static bool outline_building(cutter *state, const tmxi_building_view *view, tmxi_point corner) {

    tmxi_contours *all[] = {&state->cells, &state->shapes, &state->lines};
    for (size_t i = 0; i < TMXI_COUNT(all); i++) {
        all[i]->view = tmxi_translate(-corner.x, -corner.y);
        tmxi_contours_clear(all[i]);
    }
    if (state->art) {
        tmxi_contours_cells(&state->cells, view, false);
    }
    for (size_t i = tmxi_view_first(view, TMXI_BOXES); i < tmxi_view_first(view, TMXI_KINDS); i++) {
        tmxi_collider collider = tmxi_view_collider(view, i);
        tmxi_contours_collider(collider.segment_count < collider.point_count ? &state->lines
                                                                             : &state->shapes,
                               &collider);
    }
    if (state->cells.failed || state->shapes.failed || state->lines.failed) {
        return tmxi_no_memory(state->error);
    }
    const tmxi_solids *solids = view->geometry->solids;
    const tmxi_building *building = tmxi_building_at(solids, view->number);
    state->sprite = (tmxi_sprite){0};
    if (!state->art || building->cell_count || building->joins) {
        return true;
    }
    tmxi_source_object source = state->sources->objects.items[building->object];
    return tmxi_image_cache_object(&state->art->cache, source.layer, source.object, &state->sprite);
}

/* Sets the frame's place, and gives its size. */
static tmxi_point measure(const cutter *state, tmxi_frame *frame) {
    tmxi_bounds bounds = TMXI_NO_BOUNDS;
    tmxi_contours_measure(&state->lines, &bounds);
    tmxi_point half = {LINE_WIDTH / 2.0, LINE_WIDTH / 2.0};
    bounds = (tmxi_bounds){tmxi_minus(bounds.least, half), tmxi_plus(bounds.most, half)};
    tmxi_bounds_add_all(&bounds, tmxi_sprite_bounds(&state->sprite), tmxi_translate(0, 0));
    tmxi_contours_measure(&state->cells, &bounds);
    tmxi_contours_measure(&state->shapes, &bounds);
    if (bounds.least.x > bounds.most.x) {
        return (tmxi_point){1, 1};
    }
    frame->place = (tmxi_point){tmxi_pixel_after(bounds.least.x), tmxi_pixel_after(bounds.least.y)};
    return (tmxi_point){fmax(tmxi_pixel_after(bounds.most.x) - frame->place.x, 1),
                        fmax(tmxi_pixel_after(bounds.most.y) - frame->place.y, 1)};
}

static bool check_size(const cutter *state, const char *id, tmxi_point size, tmxi_size page) {
    return (size.x <= page.width && size.y <= page.height) ||
           TMXI_FAIL_ABOUT(
               state->error,
               TMXI_ABOUT(TMXI_OVER_LIMIT, .file = state->map->source.name,
                          .advice = "; raise --max-size, or split the building"),
               "building %s is %" PRId64 "x%" PRId64 " pixels, larger than a page of %dx%d", id,
               (int64_t)fmin(size.x, 1e18), (int64_t)fmin(size.y, 1e18), page.width, page.height);
}

/* Every frame, before any is drawn. */
static bool measure_all(cutter *state, tmxi_frames *frames, const tmxi_building_view *views,
                        tmxi_size page) {
    double pixels = 0;
    for (size_t i = 0; i < frames->count; i++) {
        if (!outline_building(state, &views[i], (tmxi_point){0, 0})) {
            return false;
        }
        tmxi_point size = measure(state, &frames->items[i]);
        if (!check_size(state, views[i].geometry->solids->buildings[i].id, size, page)) {
            return false;
        }
        frames->items[i].image =
            (tmxi_rle_image){.width = (int32_t)size.x, .height = (int32_t)size.y};
        pixels += size.x * size.y;
    }
    if (pixels > MOST_PIXELS) {
        return TMXI_FAIL(state->error, TMXI_OVER_LIMIT, state->map->source.name,
                         "its frames have %" PRId64 " pixels, over the limit of %" PRId64
                         "; split the map",
                         (int64_t)pixels, (int64_t)MOST_PIXELS);
    }
    tmxi_bounds painted = TMXI_NO_BOUNDS;
    if (state->art) {
        tmxi_art_measure(state->art, &painted);
    }
    return !state->art || tmxi_art_check_work(state->art, 1, painted, pixels);
}

static bool draw_stencil(const cutter *state, tmxi_canvas *canvas) {
    tmxi_rasterizer rasterizer = {.canvas = canvas, .is_smooth = false};
    tmxi_rasterizer_fill(&rasterizer, &state->cells, TMXI_WHITE, 0);
    tmxi_rasterizer_fill(&rasterizer, &state->shapes, TMXI_WHITE, 0);
    tmxi_rasterizer_stroke(&rasterizer, &state->lines, TMXI_WHITE, LINE_WIDTH);
    return tmxi_rasterizer_end(&rasterizer);
}

static bool fill_with_art(const tmxi_art *art, tmxi_affine view, tmxi_canvas *stencil) {
    tmxi_canvas drawn;
    bool ok = tmxi_canvas_make(&drawn, stencil->width, stencil->height) &&
              tmxi_art_draw(art, view, &drawn);
    for (size_t i = 0; ok && i < (size_t)drawn.width * (size_t)drawn.height; i++) {
        stencil->pixels[i] &= drawn.pixels[i];
    }
    free(drawn.pixels);
    return ok;
}

static bool draw(const cutter *state, tmxi_frame *frame) {
    tmxi_canvas canvas;
    tmxi_affine view = tmxi_translate(-frame->place.x, -frame->place.y);
    bool ok = tmxi_canvas_make(&canvas, frame->image.width, frame->image.height);
    if (ok && state->sprite.image.pixels) {
        tmxi_sprite_draw(&state->sprite, view, &canvas);
    } else {
        ok = ok && draw_stencil(state, &canvas) &&
             (!state->art || fill_with_art(state->art, view, &canvas));
    }
    ok = ok && tmxi_rle_image_take(&frame->image, &canvas);
    free(canvas.pixels);
    return ok || tmxi_no_memory(state->error);
}

/* Says when the layers that are drawn are not likely to be what the user wants. */
static void check_art(const tmxi_art *art, const tmxi_solids *solids, bool are_chosen) {
    const tmxi_reporter *reporter = &art->cache.map->reporter;
    size_t painted = 0;
    const tmxi_layer *markers = NULL;
    for (size_t i = 0; i < art->layers.count; i++) {
        const tmxi_layer *layer = art->layers.items[i].layer;
        if (art->layers.items[i].runs.count) {
            painted++;
            markers = tmxi_is_named_solid(layer) ? layer : markers;
        }
    }
    if (!painted && solids->cell_count) {
        tmxi_warn(reporter,
                  TMXI_ABOUT(TMXI_ART_EMPTY,
                             .advice = "; choose layers with --art-layer, or pass --mask"),
                  "no tile is shown, so its frames are empty");
    } else if (markers && painted > 1 && !are_chosen) {
        tmxi_hint(reporter,
                  TMXI_ABOUT(TMXI_MARKERS_IN_ART, .layer = markers->name,
                             .advice = " or choose layers with --art-layer"),
                  "layer \"%.200s\" is visible, so its tiles are in the frames; to leave them out, "
                  "hide it",
                  markers->name);
    }
}

bool tmxi_frames_cut(const tmxi_map *map, const tmxi_sources *sources,
                     const tmxi_geometry *geometry, const tmxc_atlas_options *options,
                     tmxi_frames *frames, tmxc_error *error) {
    const tmxi_solids *solids = geometry->solids;
    tmxi_art art = {.cache = tmxi_image_cache_of(map, &solids->layout, true, error)};
    cutter state = {
        .map = map, .error = error, .sources = sources, .art = options->mask ? NULL : &art};
    tmxi_size page = options->page_width ? (tmxi_size){options->page_width, options->page_height}
                                         : (tmxi_size){TMXI_LARGEST_PAGE, TMXI_LARGEST_PAGE};
    tmxi_building_view *views = tmxi_building_views(geometry);
    frames->items = tmxi_allocate(solids->building_count, sizeof *frames->items);
    frames->count = frames->items ? solids->building_count : 0;
    bool ok =
        ((views && frames->items) || tmxi_no_memory(error)) &&
        (options->mask || tmxi_art_read(&art, options->art_layers, options->art_layer_count, true));
    if (ok && !options->mask) {
        check_art(&art, solids, options->art_layer_count);
    }
    ok = ok && measure_all(&state, frames, views, page);
    for (size_t i = 0; ok && i < frames->count; i++) {
        ok = outline_building(&state, &views[i], frames->items[i].place) &&
             draw(&state, &frames->items[i]);
    }
    free(views);
    tmxi_art_free(&art);
    tmxi_contours_free(&state.cells);
    tmxi_contours_free(&state.shapes);
    tmxi_contours_free(&state.lines);
    return ok;
}

void tmxi_frames_free(tmxi_frames *frames) {
    for (size_t i = 0; i < frames->count; i++) {
        free(frames->items[i].image.codes);
    }
    free(frames->items);
}
