/* The calls that give a picture of the colliders. */
#include "render/preview.h"

#include <stdlib.h>

#include "api/pipeline.h"
#include "base/path.h"

/* The panes that follow one for the cells. */
static const struct {
    const char *name;
    tmxi_shape_style style;
    tmxi_merge_mode merge;
} compared[] = {{"horizontal", TMXI_MAKES_BOXES, TMXI_MERGE_HORIZONTAL},
                {"vertical", TMXI_MAKES_BOXES, TMXI_MERGE_VERTICAL},
                {"optimal", TMXI_MAKES_BOXES, TMXI_MERGE_OPTIMAL},
                {"polygons", TMXI_MAKES_POLYGONS, TMXI_MERGE_HORIZONTAL},
                {"chains", TMXI_MAKES_CHAINS, TMXI_MERGE_HORIZONTAL}};

enum { COMPARED = TMXI_COUNT(compared) };

typedef struct {
    tmxc_picture public_data; /* First, so that a pointer to it is a pointer to the whole. */
    char *data, *summary;
} owned_picture;

/* Fills in the panes that follow the first, whose geometry is kept in `others`. */
static bool compare(const tmxi_pipeline *pipeline, const char *name, tmxi_geometry *others,
                    tmxi_pane *panes, tmxi_comparison *comparison, tmxc_error *error) {
    tmxi_reporter silent = {.file = name};
    tmxi_shape_options chosen = tmxi_pipeline_shape_options(pipeline, comparison);
    bool ok = true;
    for (size_t i = 0; ok && i < COMPARED; i++) {
        tmxi_shape_options options = chosen;
        options.merge = compared[i].merge;
        options.style = compared[i].style;
        bool is_made = options.merge == chosen.merge && options.style == chosen.style;
        panes[i + 1] = (tmxi_pane){.name = compared[i].name,
                                   .geometry = is_made ? &pipeline->geometry : &others[i]};
        ok = is_made || tmxi_geometry_make(&pipeline->solids, options, &silent, &others[i], error);
    }
    return ok;
}

/* Moves the file into the picture, and gives that its summary. */
static bool finish(owned_picture *owned, tmxi_buffer *file, const char *summary) {
    tmxc_picture *picture = &owned->public_data;
    tmxi_buffer words = {0};
    tmxi_put_format(&words, "%s; %dx%d pixels at scale ", summary, picture->width, picture->height);
    tmxi_put_number(&words, picture->scale);
    picture->size = file->size;
    picture->data = owned->data = tmxi_buffer_take(file);
    picture->summary = owned->summary = tmxi_buffer_take(&words);
    return picture->data && picture->summary;
}

/* Fills an art for the map, or one for each map of a stitched world. */
static bool read_arts(const tmxi_pipeline *pipeline, const tmxc_preview_options *options,
                      tmxi_art *arts, size_t count, tmxc_error *error) {
    uint64_t runs = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const tmxi_pipeline *own = pipeline->parts ? &pipeline->parts[i] : pipeline;
        arts[i] =
            (tmxi_art){.cache = tmxi_image_cache_of(own->map, &own->solids.layout, false, error),
                       .earlier_runs = runs};
        if (pipeline->parts) {
            arts[i].cache.store.keeper = &arts->cache.store;
            arts[i].place = (tmxi_point){pipeline->solids.maps[i].x, pipeline->solids.maps[i].y};
        }
        ok = tmxi_art_read(&arts[i], options->art_layers, options->art_layer_count, false);
        runs += tmxi_art_run_count(&arts[i]);
    }
    return ok;
}

static bool draw(tmxi_pipeline *pipeline, const tmxc_preview_options *options, owned_picture *owned,
                 tmxc_error *error) {
    const tmxi_map *map = pipeline->map;
    const char *name = map ? map->source.name : "grid";
    tmxi_geometry others[COMPARED] = {{0}};
    tmxi_pane panes[1 + COMPARED] = {
        {.name = "cells", .geometry = options->compare ? NULL : &pipeline->geometry}};
    size_t art_count = !map || options->no_art ? 0 : pipeline->parts ? pipeline->part_count : 1;
    tmxi_art *arts = tmxi_allocate(art_count, sizeof *arts);
    if (!arts) {
        return tmxi_no_memory(error);
    }
    tmxi_preview preview = {.name = name,
                            .title = options->title ? options->title : tmxi_path_name(name),
                            .geometry = &pipeline->geometry,
                            .arts = arts,
                            .art_count = art_count,
                            .panes = panes,
                            .pane_count = options->compare ? 1 + COMPARED : 1,
                            .is_png = options->png,
                            .scale = options->scale};
    tmxi_buffer file = {0};
    tmxi_comparison comparison = {.seams.lists = true};
    bool ok = tmxi_pipeline_shape(pipeline, &comparison, error) &&
              (!options->compare || compare(pipeline, name, others, panes, &comparison, error)) &&
              read_arts(pipeline, options, arts, art_count, error) &&
              tmxi_preview_write(&preview, &file, &owned->public_data, error) &&
              (finish(owned, &file, pipeline->geometry.summary) || tmxi_no_memory(error));
    for (size_t i = 0; i < art_count; i++) {
        if (ok) {
            tmxi_image_cache_warn(&arts[i].cache);
        }
        tmxi_art_free(&arts[i]);
    }
    for (size_t i = 0; i < COMPARED; i++) {
        tmxi_geometry_free(&others[i]);
    }
    tmxi_comparison_free(&comparison);
    tmxi_buffer_free(&file);
    free(arts);
    return ok;
}

/* Of a map, or if that is NULL, of a grid. */
static tmxc_picture *preview(const tmxc_map *map, const tmxc_grid *grid,
                             const tmxc_settings *settings, const tmxc_preview_options *given,
                             tmxc_error *error) {
    tmxi_pipeline pipeline = {0};
    tmxc_preview_options options = {0};
    tmxc_error cause;
    owned_picture *owned = tmxi_new(sizeof *owned, &cause);
    bool ok = owned && tmxi_copy_sized(&options, sizeof options, given, &cause) &&
              (options.scale == 0 || (options.scale >= 1e-12 && options.scale <= 1000) ||
               TMXI_FAIL(&cause, TMXI_BAD_USAGE, NULL,
                         "the scale is out of range; use one from 1e-12 to 1000")) &&
              (map ? tmxi_pipeline_extract(&pipeline, map, settings, false, &cause)
                   : tmxi_pipeline_take_grid(&pipeline, grid, settings, &cause)) &&
              draw(&pipeline, &options, owned, &cause);
    tmxi_pipeline_free(&pipeline);
    if (!tmxi_answer(ok, &cause, error)) {
        tmxc_picture_free((tmxc_picture *)owned);
        return NULL;
    }
    return (tmxc_picture *)owned;
}

tmxc_picture *tmxc_preview(const tmxc_map *map, const tmxc_settings *settings,
                           const tmxc_preview_options *options, tmxc_error *error) {
    return preview(map, NULL, settings, options, error);
}

tmxc_picture *tmxc_preview_grid(const tmxc_grid *grid, const tmxc_settings *settings,
                                const tmxc_preview_options *options, tmxc_error *error) {
    return preview(NULL, grid, settings, options, error);
}

void tmxc_picture_free(tmxc_picture *picture) {
    owned_picture *owned = (owned_picture *)picture;
    if (owned) {
        free(owned->data);
        free(owned->summary);
        free(owned);
    }
}
