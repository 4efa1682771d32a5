/* The calls that give a picture of the colliders. */
#include "api/api.h"

#include <stdlib.h>

#include "base/path.h"
#include "render/preview.h"

enum { MOST_PANES = 5 };

typedef struct {
    tmxc_picture shown; /* First, so that a pointer to it is a pointer to the whole. */
    char *data, *summary;
} drawing;

static bool read_options(tmxc_preview_options *options, const tmxc_preview_options *given,
                         tmxc_error *error) {
    return (!given || tmxi_copy_sized(options, sizeof *options, given, error)) &&
           (options->scale == 0 || (options->scale >= 1e-12 && options->scale <= 1000) ||
            TMXI_FAIL(error, TMXI_BAD_USAGE, NULL,
                      "the scale is out of range; use one from 1e-12 to 1000"));
}

/* Colliders with the same buildings but no cells, and room for other shapes. */
static tmxi_colliders *copy_buildings(const tmxi_colliders *from) {
    tmxi_colliders *copy = tmxi_allocate(1, sizeof *copy);
    bool ok = copy != NULL;
    if (ok) {
        *copy = (tmxi_colliders){.shown = from->shown,
                                 .layout = from->layout,
                                 .shapes =
                                     tmxi_allocate(from->cell_layers.count, sizeof *copy->shapes)};
        ok = copy->shapes && TMXI_RESERVE(copy->cell_layers, from->cell_layers.count);
    }
    for (size_t s = 0; ok && s < from->cell_layers.count; s++) {
        const tmxi_cell_layer *cell_layer = &from->cell_layers.items[s];
        tmxi_cell_layer *own = &copy->cell_layers.items[copy->cell_layers.count++];
        *own = (tmxi_cell_layer){.offset = cell_layer->offset,
                                 .holds_objects = cell_layer->holds_objects};
        for (size_t i = 0; ok && i < cell_layer->buildings.count; i++) {
            ok = TMXI_PUSH(own->buildings, cell_layer->buildings.items[i]);
        }
    }
    if (!ok) {
        tmxi_colliders_free(copy);
    }
    return ok ? copy : NULL;
}

static bool find_seams(const tmxi_job *job, const tmxi_shape_options *options, tmxi_pane *pane) {
    const tmxi_cell_layers *cell_layers = &job->colliders->cell_layers;
    bool ok = true;
    for (size_t s = 0; ok && s < cell_layers->count; s++) {
        ok = tmxi_find_seams(&cell_layers->items[s], options, &pane->colliders->shapes[s],
                             &pane->stats);
    }
    return ok;
}

static bool make_pane(tmxi_job *job, const tmxi_shape_options *options, tmxi_pane *pane) {
    const tmxi_cell_layers *cell_layers = &job->colliders->cell_layers;
    pane->colliders = copy_buildings(job->colliders);
    bool ok = pane->colliders != NULL;
    for (size_t s = 0; ok && s < cell_layers->count; s++) {
        ok = tmxi_layer_shapes_make(&cell_layers->items[s], options, &pane->colliders->shapes[s]);
    }
    ok = ok && find_seams(job, options, pane) &&
         tmxi_colliders_assemble(pane->colliders, &job->scene.materials);
    return tmxi_scene_check(&job->scene, ok);
}

/* Between the job's shaping and its assembly. */
static bool make_panes(tmxi_job *job, tmxi_pane *panes, size_t count) {
    static const tmxi_merge_mode merges[MOST_PANES] = {[1] = TMXI_MERGE_HORIZONTAL,
                                                       TMXI_MERGE_VERTICAL,
                                                       TMXI_MERGE_OPTIMAL,
                                                       TMXI_MERGE_HORIZONTAL};
    tmxi_shape_options options = tmxi_job_shape_options(job);
    if (count == 1) {
        panes[0].colliders = job->colliders;
        return tmxi_scene_check(&job->scene, find_seams(job, &options, panes));
    }
    bool ok = true;
    for (size_t i = 1; ok && i < count; i++) {
        options.merge = merges[i];
        options.makes_chains = i == count - 1;
        ok = make_pane(job, &options, &panes[i]);
    }
    return ok;
}

static tmxc_picture *hand_over(const tmxi_preview *preview, tmxi_buffer *file, tmxc_error *error) {
    tmxi_buffer words = {0};
    tmxi_put_format(&words, "%s; %dx%d pixels at scale ", preview->colliders->shown.summary,
                    preview->width, preview->height);
    tmxi_put_number(&words, preview->scale);
    drawing *result = tmxi_allocate(1, sizeof *result);
    if (result) {
        size_t size = file->size;
        result->data = tmxi_buffer_take(file);
        result->summary = tmxi_buffer_take(&words);
        result->shown = (tmxc_picture){.data = result->data,
                                       .size = size,
                                       .width = preview->width,
                                       .height = preview->height,
                                       .scale = preview->scale,
                                       .summary = result->summary};
    }
    tmxi_buffer_free(&words);
    if (!result || !result->data || !result->summary) {
        tmxc_picture_free((tmxc_picture *)result);
        tmxi_no_memory(error);
        return NULL;
    }
    return &result->shown;
}

/* For a job that is painted. NULL on failure. */
static tmxc_picture *draw(tmxi_job *job, const tmxc_preview_options *options, const char *name,
                          bool has_art) {
    tmxi_pane panes[MOST_PANES] = {{.name = "cells"},
                                   {.name = "horizontal"},
                                   {.name = "vertical"},
                                   {.name = "optimal"},
                                   {.name = "chains"}};
    tmxi_art art = {.cache = {.scene = &job->scene, .is_strict = false}};
    tmxi_preview preview = {.name = name,
                            .title = options->title ? options->title : tmxi_path_name(name),
                            .colliders = job->colliders,
                            .art = &art,
                            .panes = panes,
                            .pane_count = options->compare ? MOST_PANES : 1,
                            .is_png = options->png,
                            .scale = options->scale};
    tmxi_buffer file = {0};
    bool ok =
        tmxi_job_label(job) && tmxi_job_shape(job) && make_panes(job, panes, preview.pane_count) &&
        tmxi_job_assemble(job) &&
        (!has_art || tmxi_art_read(&art, options->art_layers, options->art_layer_count, false)) &&
        tmxi_preview_write(&preview, &file, job->scene.error);
    tmxc_picture *result = ok ? hand_over(&preview, &file, job->scene.error) : NULL;
    if (result) {
        tmxi_image_cache_warn(&art.cache);
    }
    for (size_t i = 0; i < MOST_PANES; i++) {
        tmxi_colliders_free(i ? panes[i].colliders : NULL);
        free(panes[i].stats.seams.items);
    }
    tmxi_buffer_free(&file);
    tmxi_art_free(&art);
    return result;
}

tmxc_picture *tmxc_preview(const tmxc_map *map, const tmxc_settings *settings,
                           const tmxc_preview_options *options, tmxc_error *error) {
    tmxi_job job = {0};
    tmxc_error cause;
    tmxc_preview_options own = {0};
    bool ok = read_options(&own, options, &cause) &&
              tmxi_job_start(&job, map, settings, false, &cause) && tmxi_job_paint(&job);
    tmxc_picture *result = ok ? draw(&job, &own, map->model.source.name, !own.no_art) : NULL;
    tmxi_job_free(&job);
    tmxi_answer(result != NULL, &cause, error);
    return result;
}

tmxc_picture *tmxc_preview_grid(const tmxc_grid *grid, const tmxc_settings *settings,
                                const tmxc_preview_options *options, tmxc_error *error) {
    tmxi_job job = {0};
    tmxi_stand_in stand_in;
    tmxc_error cause;
    tmxc_preview_options own = {0};
    bool ok = read_options(&own, options, &cause) &&
              tmxi_job_paint_grid(&job, &stand_in, grid, settings, &cause);
    tmxc_picture *result = ok ? draw(&job, &own, "grid", false) : NULL;
    tmxi_job_free(&job);
    tmxi_answer(result != NULL, &cause, error);
    return result;
}

void tmxc_picture_free(tmxc_picture *picture) {
    drawing *whole = (drawing *)picture;
    if (whole) {
        free(whole->data);
        free(whole->summary);
        free(whole);
    }
}
