/* The stages in order: choose the layers, paint the grids, label, make shapes, convert to metres.
 */
#include "api/api.h"

#include "base/text.h"
#include "geometry/fit.h"
#include "solid/hints.h"
#include "solid/objects.h"
#include "solid/paint.h"

bool tmxi_job_start(tmxi_job *job, const tmxc_map *map, const tmxc_settings *settings,
                    bool for_report, tmxi_error *error) {
    const tmxi_map *model = &map->model;
    job->scene = (tmxi_scene){model, &map->context->files, &job->config, for_report, error};
    bool ok = tmxi_config_load(&job->config, model, model->origin, tmxi_flags(settings), error);
    tmxi_map_note_read(model, job->config.project_path);
    if (!ok || !tmxi_scene_start(&job->scene)) {
        return false;
    }
    job->colliders = tmxi_allocate(1, sizeof *job->colliders);
    if (!job->colliders) {
        return tmxi_no_memory(error);
    }
    job->colliders->layout = job->scene.layout;
    job->colliders->shown =
        (tmxc_colliders){.orientation = job->scene.layout.orientation,
                         .width = model->width,
                         .height = model->height,
                         .tile_width = model->tile_width,
                         .tile_height = model->tile_height,
                         .infinite = model->infinite,
                         .pixels_per_meter = job->scene.metre,
                         .y_up = tmxi_config_is(&job->config, TMXI_Y_UP, "true")};
    return true;
}

bool tmxi_job_paint(tmxi_job *job) {
    tmxi_scene *scene = &job->scene;
    tmxi_sheets *sheets = &job->colliders->sheets;
    if (!tmxi_sources_choose(scene, &job->sources) ||
        !tmxi_paint_sources(scene, &job->sources, sheets) ||
        !tmxi_place_objects(scene, &job->sources, sheets) || !tmxi_warn_of_idle_rules(scene) ||
        !tmxi_give_hints(scene, &job->sources)) {
        return false;
    }
    tmxi_buffer words = {0};
    tmxi_sources_describe(&job->sources, &words);
    char *source = tmxi_arena_take(&job->colliders->arena, &words);
    if (source) {
        tmxi_text_make_printable(source);
    }
    job->colliders->shown.source = source;
    return source || tmxi_no_memory(scene->error);
}

bool tmxi_job_label(tmxi_job *job) {
    bool diagonal = tmxi_config_is(&job->config, TMXI_CONNECTIVITY, "8");
    bool ok = true;
    for (size_t i = 0; ok && i < job->colliders->sheets.count; i++) {
        ok = tmxi_sheet_label(&job->colliders->sheets.items[i], &job->scene.layout.lattice,
                              diagonal);
    }
    return ok || tmxi_no_memory(job->scene.error);
}

tmxi_recipe tmxi_job_recipe(tmxi_job *job) {
    return (tmxi_recipe){&job->scene.layout.lattice,
                         job->scene.materials.roles.items,
                         (tmxi_merge_mode)tmxi_config_choice(&job->config, TMXI_MERGE),
                         tmxi_config_is(&job->config, TMXI_SHAPE, "chains"),
                         job->scene.metre,
                         &job->scene.clipper};
}

static void warn_of(const tmxi_job *job, tmxi_mishap mishap, const char *what) {
    if (mishap.count) {
        tmxi_cell cell = tmxi_lattice_cell_at(&job->scene.layout.lattice, mishap.place);
        tmxi_map_warn(job->scene.map, "in %zu place%s, the first at cell %d,%d, %s", mishap.count,
                      tmxi_plural(mishap.count), cell.x, cell.y, what);
    }
}

bool tmxi_job_shape(tmxi_job *job) {
    tmxi_colliders *colliders = job->colliders;
    tmxi_recipe recipe = tmxi_job_recipe(job);
    colliders->shapes = tmxi_allocate(colliders->sheets.count, sizeof *colliders->shapes);
    bool ok = colliders->shapes != NULL;
    bool are_too_fine = false;
    for (size_t i = 0; ok && i < colliders->sheets.count; i++) {
        tmxi_shapes *shapes = &colliders->shapes[i];
        ok = tmxi_shapes_make(&colliders->sheets.items[i], &recipe, shapes);
        warn_of(
            job, shapes->slivers,
            "joined shapes leave a sliver that Box2D cannot hold, so it is left out; redraw the "
            "shapes there, or lower --ppm");
        warn_of(job, shapes->unchained,
                "shapes come too close for Box2D to hold their outline, so their building stays "
                "filled; redraw them, or lower --ppm");
        are_too_fine |= colliders->sheets.items[i].whole.count &&
                        !tmxi_fit_holds_cells(recipe.lattice, recipe.makes_chains, recipe.metre);
    }
    if (ok && are_too_fine) {
        tmxi_map_warn(job->scene.map, "the cells are too small for Box2D to hold; lower --ppm");
    }
    return tmxi_scene_check(&job->scene, ok);
}

static bool tally_choices(tmxi_job *job) {
    const tmxi_sheets *sheets = &job->colliders->sheets;
    bool ok = true;
    for (size_t choice = 0; choice < TMXI_CHOICES; choice++) {
        tmxi_recipe recipe = tmxi_job_recipe(job);
        recipe.makes_chains = choice == TMXI_MERGE_MODES;
        recipe.merge = recipe.makes_chains ? recipe.merge : (tmxi_merge_mode)choice;
        for (size_t i = 0; ok && i < sheets->count; i++) {
            ok = tmxi_tally_sheet(&sheets->items[i], &recipe, &job->tallies[choice]);
        }
    }
    return tmxi_scene_check(&job->scene, ok);
}

bool tmxi_job_assemble(tmxi_job *job) {
    return tmxi_colliders_assemble(job->colliders, &job->scene.materials) ||
           tmxi_no_memory(job->scene.error);
}

bool tmxi_job_run(tmxi_job *job, const tmxc_map *map, const tmxc_settings *settings,
                  bool for_report, tmxi_error *error) {
    return tmxi_job_start(job, map, settings, for_report, error) && tmxi_job_paint(job) &&
           tmxi_job_label(job) && (!for_report || tally_choices(job)) && tmxi_job_shape(job) &&
           tmxi_job_assemble(job);
}

void tmxi_job_free(tmxi_job *job) {
    tmxi_config_free(&job->config);
    tmxi_scene_free(&job->scene);
    tmxi_sources_free(&job->sources);
    tmxi_colliders_free(job->colliders);
}
