/* The stages in order: choose the layers, paint the grids, label, merge, convert to metres. */
#include "api/api.h"

#include <stdlib.h>

#include "base/text.h"
#include "solid/paint.h"

static tmxi_colliders *new_colliders(tmxi_error *error) {
    tmxi_colliders *colliders = tmxi_allocate(1, sizeof *colliders);
    if (!colliders) {
        tmxi_no_memory(error);
    }
    return colliders;
}

/* From painted sheets, and the map's sizes in `shown`, to the finished result. */
static bool finish(tmxi_colliders *colliders, const tmxi_config *config, tmxi_error *error) {
    tmxc_colliders *shown = &colliders->shown;
    shown->orientation = "orthogonal";
    shown->pixels_per_meter = tmxi_config_number(config, TMXI_PPM, shown->tile_width);
    shown->y_up = tmxi_config_is(config, TMXI_Y_UP, "true");
    bool diagonal = tmxi_config_is(config, TMXI_CONNECTIVITY, "8");
    int mode = tmxi_choice_index(tmxi_setting_of(TMXI_MERGE), tmxi_config_text(config, TMXI_MERGE));
    bool ok = true;
    for (size_t i = 0; ok && i < colliders->sheets.count; i++) {
        tmxi_sheet *sheet = &colliders->sheets.items[i];
        ok = tmxi_grid_runs(&sheet->grid, &sheet->runs);
        tmxi_grid_free(&sheet->grid);
        ok = ok && tmxi_label(&sheet->runs, diagonal, &sheet->buildings) &&
             tmxi_merge(&sheet->runs, sheet->buildings.count, (tmxi_merge_mode)mode, &sheet->boxes);
    }
    return (ok && tmxi_colliders_assemble(colliders)) || tmxi_no_memory(error);
}

static bool describe_map(tmxi_job *job, const tmxi_map *map, tmxi_error *error) {
    tmxi_buffer words = {0};
    tmxi_sources_describe(&job->sources, &words);
    char *source = tmxi_arena_take(&job->colliders->arena, &words);
    if (!source) {
        return tmxi_no_memory(error);
    }
    tmxi_text_make_printable(source);
    job->colliders->shown = (tmxc_colliders){.width = map->width,
                                             .height = map->height,
                                             .tile_width = map->tile_width,
                                             .tile_height = map->tile_height,
                                             .infinite = map->infinite,
                                             .source = source};
    return true;
}

bool tmxi_job_run(tmxi_job *job, const tmxc_map *map, const tmxc_settings *settings,
                  bool for_report, tmxi_error *error) {
    const tmxi_map *model = &map->model;
    if (!tmxi_same(model->orientation, "orthogonal")) {
        return TMXI_FAIL_AT(error, &model->source, model->span.start,
                            "the map is %.40s, but only orthogonal maps are supported; leave this "
                            "map out",
                            model->orientation);
    }
    if (!tmxi_config_load(&job->config, model, model->origin, tmxi_flags(settings), error) ||
        !tmxi_sources_choose(model, &job->config, for_report, &job->sources, error) ||
        !(job->colliders = new_colliders(error)) || !describe_map(job, model, error)) {
        return false;
    }
    bool full_cells = tmxi_config_is(&job->config, TMXI_FULL_CELLS, "true");
    tmxi_table tiles = {0};
    bool ok = tmxi_paint_sources(model, &job->sources, &job->colliders->sheets, &tiles, error) &&
              tmxi_check_tiles(model, &map->context->tilesets, &tiles, full_cells,
                               full_cells || for_report, error);
    tmxi_table_free(&tiles);
    return ok && finish(job->colliders, &job->config, error);
}

void tmxi_job_free(tmxi_job *job) {
    tmxi_config_free(&job->config);
    free(job->sources.layers.items);
    tmxi_colliders_free(job->colliders);
}

/* Hands the job's colliders to the caller, if all went well, and ends the job. */
static tmxc_colliders *answer(tmxi_job *job, bool ok, const tmxi_error *cause, tmxc_error *error) {
    tmxc_colliders *result = NULL;
    if (tmxi_answer(ok, cause, error)) {
        result = &job->colliders->shown;
        job->colliders = NULL;
    }
    tmxi_job_free(job);
    return result;
}

tmxc_colliders *tmxc_build(const tmxc_map *map, const tmxc_settings *settings, tmxc_error *error) {
    tmxi_job job = {0};
    tmxi_error cause;
    return answer(&job, tmxi_job_run(&job, map, settings, false, &cause), &cause, error);
}

static bool check_grid(tmxc_grid *grid, const tmxc_grid *given, tmxi_error *error) {
    if (!tmxi_copy_sized(grid, sizeof *grid, given, error)) {
        return false;
    }
    grid->stride = grid->stride ? grid->stride : (size_t)grid->width;
    grid->tile_width = grid->tile_width ? grid->tile_width : 1;
    grid->tile_height = grid->tile_height ? grid->tile_height : grid->tile_width;
    if (grid->width < 0 || grid->width > TMXI_MAX_COORDINATE || grid->height < 0 ||
        grid->height > TMXI_MAX_COORDINATE || grid->tile_width < 0 || grid->tile_height < 0) {
        return TMXI_FAIL(
            error, TMXI_USAGE, "the grid is %dx%d cells of %dx%d pixels; use sizes from 0 to %d",
            grid->width, grid->height, grid->tile_width, grid->tile_height, TMXI_MAX_COORDINATE);
    }
    if (grid->width && grid->height && (!grid->cells || grid->stride < (size_t)grid->width)) {
        return TMXI_FAIL(error, TMXI_USAGE,
                         "the grid has no cells, or a stride below its width; set them");
    }
    return true;
}

static bool paint_grid(const tmxc_grid *grid, tmxi_colliders *colliders, tmxi_error *error) {
    colliders->shown = (tmxc_colliders){.width = grid->width,
                                        .height = grid->height,
                                        .tile_width = grid->tile_width,
                                        .tile_height = grid->tile_height,
                                        .source = "a grid"};
    tmxi_sheet *sheet = tmxi_sheet_at(&colliders->sheets, 0, 0);
    bool ok = sheet != NULL;
    for (int32_t y = 0; ok && grid->width && y < grid->height; y++) {
        ok = tmxi_grid_paint_row(&sheet->grid, y, grid->cells + (size_t)y * grid->stride,
                                 grid->width);
    }
    return ok || tmxi_no_memory(error);
}

tmxc_colliders *tmxc_build_grid(const tmxc_grid *grid, const tmxc_settings *settings,
                                tmxc_error *error) {
    tmxi_job job = {0};
    tmxi_error cause;
    tmxc_grid checked = {0};
    bool ok = check_grid(&checked, grid, &cause) &&
              tmxi_config_load(&job.config, NULL, NULL, tmxi_flags(settings), &cause) &&
              (job.colliders = new_colliders(&cause)) &&
              paint_grid(&checked, job.colliders, &cause) &&
              finish(job.colliders, &job.config, &cause);
    return answer(&job, ok, &cause, error);
}

void tmxc_colliders_free(tmxc_colliders *colliders) {
    tmxi_colliders_free((tmxi_colliders *)colliders);
}

const tmxc_building *tmxc_building_at(const tmxc_colliders *colliders, int32_t x, int32_t y) {
    const tmxi_sheets *sheets = &((const tmxi_colliders *)colliders)->sheets;
    const tmxi_run *first = NULL;
    for (size_t i = 0; i < sheets->count; i++) {
        const tmxi_run *run = tmxi_run_at(&sheets->items[i].runs, x, y);
        if (run && (!first || run->building < first->building)) {
            first = run;
        }
    }
    return first ? &colliders->buildings[first->building] : NULL;
}
