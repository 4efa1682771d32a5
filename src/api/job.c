/* The stages in order: choose the layers, paint the grids, label, make shapes, convert to metres.
 */
#include "api/api.h"

#include "base/text.h"
#include "extract/hints.h"
#include "extract/objects.h"
#include "extract/paint.h"
#include "geometry/polygon/fit.h"

bool tmxi_job_start(tmxi_job *job, const tmxc_map *map, const tmxc_settings *settings,
                    bool for_report, tmxc_error *error) {
    const tmxi_map *model = &map->model;
    job->scene = (tmxi_scene){.map = model,
                              .files = &map->context->files,
                              .config = &job->config,
                              .is_lenient = for_report,
                              .error = error};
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
    tmxi_cell_layers *cell_layers = &job->colliders->cell_layers;
    if (!tmxi_sources_choose(scene, &job->sources) ||
        !tmxi_paint_sources(scene, &job->sources, cell_layers) ||
        !tmxi_place_objects(scene, &job->sources, cell_layers) || !tmxi_warn_of_idle_rules(scene) ||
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
    for (size_t i = 0; ok && i < job->colliders->cell_layers.count; i++) {
        ok = tmxi_cell_layer_label(&job->colliders->cell_layers.items[i],
                                   &job->scene.layout.lattice, diagonal);
    }
    return ok || tmxi_no_memory(job->scene.error);
}

tmxi_shape_options tmxi_job_shape_options(tmxi_job *job) {
    return (tmxi_shape_options){.lattice = &job->scene.layout.lattice,
                                .classes = job->scene.materials.classes.items,
                                .merge =
                                    (tmxi_merge_mode)tmxi_config_choice(&job->config, TMXI_MERGE),
                                .makes_chains = tmxi_config_is(&job->config, TMXI_SHAPE, "chains"),
                                .metre = job->scene.metre,
                                .clipper = &job->scene.clipper};
}

static void warn_of(const tmxi_job *job, tmxi_issue issue, const char *what) {
    if (issue.count) {
        tmxi_cell cell = tmxi_lattice_cell_at(&job->scene.layout.lattice, issue.place);
        tmxi_warn(&job->scene.map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT),
                  "in %zu place%s, the first at cell %d,%d, %s", issue.count,
                  tmxi_plural(issue.count), cell.x, cell.y, what);
    }
}

bool tmxi_job_shape(tmxi_job *job) {
    tmxi_colliders *colliders = job->colliders;
    tmxi_shape_options options = tmxi_job_shape_options(job);
    colliders->shapes = tmxi_allocate(colliders->cell_layers.count, sizeof *colliders->shapes);
    bool ok = colliders->shapes != NULL;
    bool are_too_fine = false;
    for (size_t i = 0; ok && i < colliders->cell_layers.count; i++) {
        tmxi_layer_shapes *shapes = &colliders->shapes[i];
        ok = tmxi_layer_shapes_make(&colliders->cell_layers.items[i], &options, shapes);
        warn_of(
            job, shapes->slivers,
            "joined shapes leave a sliver that Box2D cannot hold, so it is left out; redraw the "
            "shapes there, or lower --ppm");
        warn_of(job, shapes->unchained,
                "shapes come too close for Box2D to hold their outline, so their building stays "
                "filled; redraw them, or lower --ppm");
        are_too_fine |= colliders->cell_layers.items[i].whole.count &&
                        !tmxi_fit_holds_cells(options.lattice, options.makes_chains, options.metre);
    }
    if (ok && are_too_fine) {
        tmxi_warn(&job->scene.map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT),
                  "the cells are too small for Box2D to hold; lower --ppm");
    }
    return tmxi_scene_check(&job->scene, ok);
}

static bool count_choices(tmxi_job *job) {
    const tmxi_cell_layers *cell_layers = &job->colliders->cell_layers;
    bool ok = true;
    for (size_t choice = 0; choice < TMXI_CHOICES; choice++) {
        tmxi_shape_options options = tmxi_job_shape_options(job);
        options.makes_chains = choice == TMXI_MERGE_MODES;
        options.merge = options.makes_chains ? options.merge : (tmxi_merge_mode)choice;
        for (size_t i = 0; ok && i < cell_layers->count; i++) {
            ok = tmxi_stats_add_layer(&cell_layers->items[i], &options, &job->stats[choice]);
        }
    }
    return tmxi_scene_check(&job->scene, ok);
}

bool tmxi_job_assemble(tmxi_job *job) {
    return tmxi_colliders_assemble(job->colliders, &job->scene.materials) ||
           tmxi_no_memory(job->scene.error);
}

bool tmxi_job_run(tmxi_job *job, const tmxc_map *map, const tmxc_settings *settings,
                  bool for_report, tmxc_error *error) {
    return tmxi_job_start(job, map, settings, for_report, error) && tmxi_job_paint(job) &&
           tmxi_job_label(job) && (!for_report || count_choices(job)) && tmxi_job_shape(job) &&
           tmxi_job_assemble(job);
}

void tmxi_job_free(tmxi_job *job) {
    tmxi_config_free(&job->config);
    tmxi_scene_free(&job->scene);
    tmxi_sources_free(&job->sources);
    tmxi_colliders_free(job->colliders);
}
