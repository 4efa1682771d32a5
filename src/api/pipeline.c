#include "api/pipeline.h"

#include <assert.h>
#include <stdlib.h>

#include "export/objects.h"
#include "extract/limits.h"
#include "extract/stitch.h"
#include "extract/world_border.h"
#include "geometry/contracts.h"
#include "update/ownership.h"

bool tmxi_pipeline_configure(tmxi_pipeline *pipeline, const tmxc_map *map, const char *origin,
                             const tmxc_settings *settings, tmxc_error *error) {
    const tmxi_map *model = pipeline->map = map ? &map->model : NULL;
    tmxi_config *config = &pipeline->config;
    config->flags = settings ? &settings->values : NULL;
    config->stored = &pipeline->stored.settings;
    config->map = model;
    config->reporter = map ? &model->reporter : NULL;
    bool ok =
        tmxi_config_load(config, map ? model->vfs : NULL, map ? model->origin : origin, error) &&
        (!map || tmxi_stored_read(model, config, &pipeline->stored, error));
    if (ok) {
        pipeline->options = tmxi_options_of(config);
    }
    return ok;
}

static void report_rules(const tmxi_pipeline *pipeline) {
    const tmxc_map_options *caller = &pipeline->map->reporter.callbacks;
    for (tmxi_setting_id id = 0; caller->rule && id < TMXI_SETTING_COUNT; id++) {
        const tmxi_rules *rules = &pipeline->options.rules[id];
        for (size_t i = 0; i < rules->count; i++) {
            caller->rule(caller->warn_user, tmxi_setting_of(id)->name, rules->items[i].text);
        }
    }
}

static bool extract_map(tmxi_pipeline *pipeline, bool is_survey, tmxc_error *error) {
    const tmxi_map *map = pipeline->map;
    const tmxi_layer *generated = pipeline->stored.layer;
    bool keeps_edits = generated && pipeline->options.object_data && !pipeline->is_for_update;
    bool ok =
        (!keeps_edits || tmxi_edits_find(generated, &pipeline->edits) || tmxi_no_memory(error)) &&
        (!generated || tmxi_warn_of_stray_keys(map, generated) || tmxi_no_memory(error)) &&
        tmxi_extract(map, &pipeline->options, pipeline->is_for_update ? NULL : generated,
                     &pipeline->edits.objects, is_survey, &pipeline->solids, &pipeline->sources,
                     error);
    if (ok) {
        report_rules(pipeline);
    }
    return ok;
}

/* What Box2D can hold depends on the shapes and units, and those are the world's. */
static void shape_as_world(tmxi_options *options, const tmxi_pipeline *world) {
    options->merge = world->options.merge;
    options->shape = world->options.shape;
    options->object_data = world->options.object_data;
    options->connectivity = world->options.connectivity;
    options->ppm = tmxi_pipeline_shape_options(world, NULL).metre;
}

static bool extract_world(tmxi_pipeline *pipeline, const tmxc_map *world,
                          const tmxc_settings *settings, bool is_survey, tmxc_error *error) {
    size_t count = world->parts.count;
    tmxi_part *parts = tmxi_allocate(count, sizeof *parts);
    pipeline->parts = tmxi_allocate(count, sizeof *pipeline->parts);
    pipeline->part_count = pipeline->parts ? count : 0;
    bool ok = (parts && pipeline->parts) || tmxi_no_memory(error);
    for (size_t i = 0; ok && i < count; i++) {
        parts[i] = (tmxi_part){.map = &world->parts.items[i].map->model,
                               .place = world->parts.items[i].place,
                               .solids = &pipeline->parts[i].solids};
    }
    ok = ok && tmxi_stitched_layout(parts, count, &pipeline->solids.layout, error);
    tmxi_world_totals totals = {0};
    for (size_t i = 0; ok && i < count; i++) {
        tmxi_pipeline *part = &pipeline->parts[i];
        ok = tmxi_pipeline_configure(part, world->parts.items[i].map, NULL, settings, error);
        shape_as_world(&part->options, pipeline);
        ok = ok && extract_map(part, is_survey, error) &&
             tmxi_check_world(pipeline->map, &part->solids, &totals, error);
        parts[i].has_border = part->sources.has_border;
    }
    ok = ok && tmxi_open_borders(pipeline->map, parts, count, error) &&
         tmxi_stitch(pipeline->map, &pipeline->options, parts, count, &pipeline->solids, error);
    free(parts);
    return ok;
}

bool tmxi_pipeline_extract(tmxi_pipeline *pipeline, const tmxc_map *map,
                           const tmxc_settings *settings, bool is_survey, tmxc_error *error) {
    return (!pipeline->is_for_update || tmxi_require_single_map(map, error)) &&
           tmxi_pipeline_configure(pipeline, map, NULL, settings, error) &&
           (map->parts.count ? extract_world(pipeline, map, settings, is_survey, error)
                             : extract_map(pipeline, is_survey, error)) &&
           tmxi_solids_label(&pipeline->solids,
                             pipeline->options.connectivity == TMXI_BY_CORNERS_TOO,
                             pipeline->map->source.name, error);
}

/* Copies the caller's grid, and fills in the defaults. */
static bool read_grid(tmxc_grid *grid, const tmxc_grid *given, tmxc_error *error) {
    if (!tmxi_copy_sized(grid, sizeof *grid, given, error)) {
        return false;
    }
    grid->stride = grid->stride ? grid->stride : (size_t)grid->width;
    grid->tile_width = grid->tile_width ? grid->tile_width : 1;
    grid->tile_height = grid->tile_height ? grid->tile_height : grid->tile_width;
    if (grid->width < 0 || grid->width > TMXI_MAX_COORDINATE || grid->height < 0 ||
        grid->height > TMXI_MAX_COORDINATE || grid->tile_width < 0 || grid->tile_height < 0) {
        return TMXI_FAIL(error, TMXI_BAD_USAGE, NULL,
                         "the grid is %dx%d cells of %dx%d pixels; use sizes from 0 to %d",
                         grid->width, grid->height, grid->tile_width, grid->tile_height,
                         TMXI_MAX_COORDINATE);
    }
    return !grid->width || !grid->height || (grid->cells && grid->stride >= (size_t)grid->width) ||
           TMXI_FAIL(error, TMXI_BAD_USAGE, NULL,
                     "the grid has no cells, or a stride below its width; set them");
}

bool tmxi_pipeline_take_grid(tmxi_pipeline *pipeline, const tmxc_grid *grid,
                             const tmxc_settings *settings, tmxc_error *error) {
    tmxc_grid own = {0};
    return read_grid(&own, grid, error) &&
           tmxi_pipeline_configure(pipeline, NULL, NULL, settings, error) &&
           (tmxi_solids_of_grid(&own, pipeline->options.connectivity == TMXI_BY_CORNERS_TOO,
                                &pipeline->solids) ||
            tmxi_no_memory(error));
}

tmxi_shape_options tmxi_pipeline_shape_options(const tmxi_pipeline *pipeline,
                                               tmxi_comparison *comparison) {
    const tmxi_options *options = &pipeline->options;
    return (tmxi_shape_options){.merge = (tmxi_merge_mode)options->merge,
                                .style = (tmxi_shape_style)options->shape,
                                .metre = options->ppm > 0 ? options->ppm
                                                          : pipeline->solids.layout.tile_width,
                                .seams = comparison ? &comparison->seams : NULL,
                                .joins = comparison ? &comparison->joins : NULL,
                                .y_up = options->y_up};
}

bool tmxi_pipeline_shape(tmxi_pipeline *pipeline, tmxi_comparison *comparison, tmxc_error *error) {
    static const tmxi_reporter silent = {.file = "grid"};
    tmxi_shape_options options = tmxi_pipeline_shape_options(pipeline, comparison);
    assert(tmxi_solids_are_valid(&pipeline->solids));
    bool ok = tmxi_geometry_make(&pipeline->solids, options,
                                 pipeline->map ? &pipeline->map->reporter : &silent,
                                 &pipeline->geometry, error);
    assert(!ok || tmxi_geometry_is_valid(&pipeline->geometry));
    return ok;
}

static bool attach_edits(tmxi_pipeline *pipeline) {
    size_t record_count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < (pipeline->parts ? pipeline->part_count : 1); i++) {
        const tmxi_pipeline *part = pipeline->parts ? &pipeline->parts[i] : pipeline;
        tmxc_placed_map place = pipeline->parts ? pipeline->solids.maps[i] : (tmxc_placed_map){0};
        record_count += part->solids.records.count;
        ok = tmxi_edits_attach(&part->edits, part->map, &part->options,
                               (tmxi_point){place.x, place.y},
                               record_count - part->edits.objects.count, &pipeline->geometry);
    }
    return ok;
}

bool tmxi_pipeline_export(tmxi_pipeline *pipeline, tmxc_error *error) {
    tmxi_geometry *geometry = &pipeline->geometry;
    if (!tmxi_pipeline_shape(pipeline, NULL, error)) {
        return false;
    }
    bool ok = attach_edits(pipeline) && tmxi_colliders_make(geometry, &pipeline->colliders) &&
              (!pipeline->options.object_data ||
               tmxi_colliders_add_objects(geometry, &pipeline->colliders));
    return ok || tmxi_no_memory(error);
}

void tmxi_pipeline_trim(tmxi_pipeline *pipeline) {
    while (pipeline->part_count) {
        tmxi_pipeline_free(&pipeline->parts[--pipeline->part_count]);
    }
    free(pipeline->parts);
    pipeline->parts = NULL;
    tmxi_config_free(&pipeline->config);
    tmxi_settings_free(&pipeline->stored.settings);
    tmxi_edits_free(&pipeline->edits);
    tmxi_sources_free(&pipeline->sources);
    tmxi_geometry_free_shapes(&pipeline->geometry);
}

void tmxi_pipeline_free(tmxi_pipeline *pipeline) {
    tmxi_pipeline_trim(pipeline);
    tmxi_colliders_free(&pipeline->colliders);
    tmxi_geometry_free(&pipeline->geometry);
    tmxi_solids_free(&pipeline->solids);
}
