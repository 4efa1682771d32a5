#include "render/frames.h"

#include <inttypes.h>
#include <stdlib.h>

#include "render/building_view.h"
#include "render/rasterizer.h"

#define MOST_PIXELS 2147483648.0 /* In all the frames of a map. */

enum { LINE_WIDTH = 2 }; /* Of an open chain, which has no area. */

typedef struct {
    tmxi_scene *scene;
    const tmxi_sources *sources;
    tmxi_art *art; /* Or NULL. */
    tmxi_contours cells, shapes, lines;
    tmxi_sprite sprite; /* Of a tile object, which brings its own art. */
} cutter;

static bool trace_building(cutter *state, const tmxi_building_view *view, tmxi_point corner) {
    const tmxi_colliders *colliders = view->colliders;
    tmxi_contours *traces[] = {&state->cells, &state->shapes, &state->lines};
    for (size_t i = 0; i < TMXI_COUNT(traces); i++) {
        traces[i]->view = tmxi_move(-corner.x, -corner.y);
        tmxi_contours_clear(traces[i]);
    }
    if (state->art) {
        tmxi_contours_cells(&state->cells, view, false);
    }
    size_t first_chain = tmxi_building_view_shapes(view) - view->building->chain_count;
    for (size_t i = 0; i < tmxi_building_view_shapes(view); i++) {
        bool is_line = i >= first_chain && !view->building->chains[i - first_chain].loop;
        tmxi_contours_shape(is_line ? &state->lines : &state->shapes, view, i);
    }
    if (state->cells.failed || state->shapes.failed || state->lines.failed) {
        return tmxi_no_memory(state->scene->error);
    }
    /* The objects are the last buildings. */
    size_t from_end =
        (size_t)(colliders->buildings + colliders->shown.building_count - view->building);
    const tmxi_sources *sources = state->sources;
    state->sprite = (tmxi_sprite){0};
    if (!state->art || from_end > sources->objects.count) {
        return true;
    }
    tmxi_source_object source = sources->objects.items[sources->objects.count - from_end];
    return tmxi_image_cache_object(&state->art->cache, source.layer, source.object, &state->sprite);
}

/* Sets the frame's place, and gives its size. */
static tmxi_point measure(const cutter *state, tmxi_frame *frame) {
    tmxi_bounds bounds = TMXI_NO_BOUNDS;
    tmxi_contours_measure(&state->lines, &bounds);
    tmxi_point half = {LINE_WIDTH / 2.0, LINE_WIDTH / 2.0};
    bounds = (tmxi_bounds){tmxi_minus(bounds.least, half), tmxi_plus(bounds.most, half)};
    tmxi_bounds_add_all(&bounds, tmxi_sprite_bounds(&state->sprite), tmxi_move(0, 0));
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
           TMXI_FAIL(
               state->scene->error, TMXI_OVER_LIMIT, state->scene->map->source.name,
               "building %s is %" PRId64 "x%" PRId64
               " pixels, larger than a page of %dx%d; raise --max-size, or split the building",
               id, (int64_t)fmin(size.x, 1e18), (int64_t)fmin(size.y, 1e18), page.width,
               page.height);
}

/* Every frame, before any is drawn. */
static bool measure_all(cutter *state, tmxi_frames *frames, const tmxi_building_view *views,
                        tmxi_size page) {
    double pixels = 0;
    for (size_t i = 0; i < frames->colliders->shown.building_count; i++) {
        if (!trace_building(state, &views[i], (tmxi_point){0, 0})) {
            return false;
        }
        tmxi_point size = measure(state, &frames->frames[i]);
        if (!check_size(state, views[i].building->id, size, page)) {
            return false;
        }
        frames->frames[i].image =
            (tmxi_rle_image){.width = (int32_t)size.x, .height = (int32_t)size.y};
        pixels += size.x * size.y;
    }
    if (pixels > MOST_PIXELS) {
        return TMXI_FAIL(state->scene->error, TMXI_OVER_LIMIT, state->scene->map->source.name,
                         "its frames have %" PRId64 " pixels, over the limit of %" PRId64
                         "; split the map",
                         (int64_t)pixels, (int64_t)MOST_PIXELS);
    }
    tmxi_bounds painted = TMXI_NO_BOUNDS;
    if (state->art) {
        tmxi_art_measure(state->art, &painted);
    }
    return !state->art || tmxi_art_check_work(state->art, painted, pixels);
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
    tmxi_affine view = tmxi_move(-frame->place.x, -frame->place.y);
    bool ok = tmxi_canvas_make(&canvas, frame->image.width, frame->image.height);
    if (ok && state->sprite.image.pixels) {
        tmxi_sprite_draw(&state->sprite, view, &canvas);
    } else {
        ok = ok && draw_stencil(state, &canvas) &&
             (!state->art || fill_with_art(state->art, view, &canvas));
    }
    ok = ok && tmxi_rle_image_take(&frame->image, &canvas);
    free(canvas.pixels);
    return ok || tmxi_no_memory(state->scene->error);
}

bool tmxi_frames_cut(tmxi_frames *frames, tmxi_scene *scene, const tmxi_sources *sources,
                     tmxi_art *art, tmxi_size page) {
    cutter state = {.scene = scene, .sources = sources, .art = art};
    size_t count = frames->colliders->shown.building_count;
    tmxi_building_view *views = tmxi_building_views(frames->colliders);
    frames->frames = tmxi_allocate(count, sizeof *frames->frames);
    bool ok = views && frames->frames ? measure_all(&state, frames, views, page)
                                      : tmxi_no_memory(scene->error);
    for (size_t i = 0; ok && i < count; i++) {
        tmxi_frame *frame = &frames->frames[i];
        ok = trace_building(&state, &views[i], frame->place) && draw(&state, frame);
        tmxi_point corner = frame->place;
        corner.y += frames->colliders->shown.y_up ? frame->image.height : 0;
        tmxi_building_move_origin(frames->colliders, i, corner);
    }
    free(views);
    tmxi_contours_free(&state.cells);
    tmxi_contours_free(&state.shapes);
    tmxi_contours_free(&state.lines);
    return ok;
}

void tmxi_frames_free(tmxi_frames *frames) {
    for (size_t i = 0; frames->frames && i < frames->colliders->shown.building_count; i++) {
        free(frames->frames[i].image.codes);
    }
    free(frames->frames);
    tmxi_colliders_free(frames->colliders);
}
