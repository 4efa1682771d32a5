/* The calls that give colliders, from a map or from the caller's own grid. */
#include "api/api.h"

/* Hands the job's colliders to the caller, if all went well, and ends the job. */
static tmxc_colliders *answer(tmxi_job *job, bool ok, const tmxc_error *cause, tmxc_error *error) {
    tmxc_colliders *result = NULL;
    if (tmxi_answer(ok, cause, error)) {
        tmxi_colliders_trim(job->colliders);
        result = &job->colliders->shown;
        job->colliders = NULL;
    }
    tmxi_job_free(job);
    return result;
}

tmxc_colliders *tmxc_build(const tmxc_map *map, const tmxc_settings *settings, tmxc_error *error) {
    tmxi_job job = {0};
    tmxc_error cause;
    return answer(&job, tmxi_job_run(&job, map, settings, false, &cause), &cause, error);
}

static bool check_grid(tmxc_grid *grid, const tmxc_grid *given, tmxc_error *error) {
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
    if (grid->width && grid->height && (!grid->cells || grid->stride < (size_t)grid->width)) {
        return TMXI_FAIL(error, TMXI_BAD_USAGE, NULL,
                         "the grid has no cells, or a stride below its width; set them");
    }
    return true;
}

static bool paint_grid(tmxi_job *job, const tmxc_grid *grid) {
    tmxi_materials *materials = &job->scene.materials;
    tmxi_cell_layer *cell_layer =
        tmxi_cell_layer_at(&job->colliders->cell_layers, (tmxi_point){0, 0});
    uint32_t plain = 0;
    bool ok = cell_layer && tmxi_material_of(materials, job->scene.map,
                                             &(tmxi_material_source){{0}}, (tmxi_rules){0}, &plain);
    for (int32_t y = 0; ok && grid->width && y < grid->height; y++) {
        ok = tmxi_grid_paint_row(&cell_layer->grid, y, grid->cells + (size_t)y * grid->stride,
                                 grid->width);
    }
    job->colliders->shown.source = "a grid";
    return ok || tmxi_no_memory(job->scene.error);
}

bool tmxi_job_paint_grid(tmxi_job *job, tmxi_stand_in *stand_in, const tmxc_grid *grid,
                         const tmxc_settings *settings, tmxc_error *error) {
    tmxc_grid checked = {0};
    bool ok = check_grid(&checked, grid, error);
    *stand_in = (tmxi_stand_in){.map = {.model = {.orientation = "orthogonal",
                                                  .render_order = "",
                                                  .width = checked.width,
                                                  .height = checked.height,
                                                  .tile_width = checked.tile_width,
                                                  .tile_height = checked.tile_height},
                                        .context = &stand_in->context}};
    return ok && tmxi_job_start(job, &stand_in->map, settings, false, error) &&
           paint_grid(job, &checked);
}

tmxc_colliders *tmxc_build_grid(const tmxc_grid *grid, const tmxc_settings *settings,
                                tmxc_error *error) {
    tmxi_job job = {0};
    tmxi_stand_in stand_in;
    tmxc_error cause;
    bool ok = tmxi_job_paint_grid(&job, &stand_in, grid, settings, &cause) &&
              tmxi_job_label(&job) && tmxi_job_shape(&job) && tmxi_job_assemble(&job);
    return answer(&job, ok, &cause, error);
}

void tmxc_colliders_free(tmxc_colliders *colliders) {
    tmxi_colliders_free((tmxi_colliders *)colliders);
}

const tmxc_building *tmxc_building_at(const tmxc_colliders *colliders, int32_t x, int32_t y) {
    const tmxi_cell_layers *cell_layers = &((const tmxi_colliders *)colliders)->cell_layers;
    const tmxi_run *first = NULL;
    for (size_t i = 0; i < cell_layers->count; i++) {
        const tmxi_run *run = tmxi_run_at(&cell_layers->items[i].cells, x, y);
        if (run && (!first || run->building < first->building)) {
            first = run;
        }
    }
    return first ? &colliders->buildings[first->building] : NULL;
}
