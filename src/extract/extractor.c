#include "extract/extractor.h"

#include <stdio.h>

#include "base/path.h"
#include "geometry/polygon/clip_error.h"
#include "geometry/polygon/contact.h"

void tmxi_extractor_free(tmxi_extractor *state) {
    tmxi_tilesets_free(&state->tilesets);
    tmxi_classes_free(&state->classes);
    tmxi_material_index_free(&state->materials);
    tmxi_clearing_free(&state->clearing);
    tmxi_tessellator_free(&state->tessellator);
    tmxi_tracer_free(&state->tracer);
    tmxi_table_free(&state->flattened);
    tmxi_dictionary_free(&state->object_marks);
    for (size_t i = 0; i < TMXI_COUNT(state->names); i++) {
        tmxi_dictionary_free(&state->names[i]);
    }
    tmxi_arena_free(&state->arena);
    tmxi_dictionary_free(&state->warned);
    tmxi_dictionary_free(&state->lose_shapes);
    tmxi_dictionary_free(&state->frames_differ);
}

void tmxi_name_list_add(tmxi_name_list *list, const char *name) {
    enum { MOST_LISTED = 6 };
    if (list->count <= MOST_LISTED) {
        tmxi_put_format(&list->text, "%s%.240s", list->count ? ", " : "",
                        list->count < MOST_LISTED ? name : "...");
    }
    list->count++;
}

bool tmxi_tolerate(tmxi_extractor *state, tmxi_unreadable file) {
    tmxc_error *error = state->error;
    if (error->status == TMXC_ERROR_MEMORY) {
        return false;
    }
    if (state->is_survey || (state->options->full_cells && !file.needed_by)) {
        return tmxi_warn_once(&state->map->reporter, &state->warned, TMXI_ABOUT(file.code),
                              "%s; going on to %s", error->message, file.fallback) ||
               tmxi_no_memory(error);
    }
    char advice[200];
    snprintf(advice, sizeof advice,
             file.needed_by
                 ? ": %s reads it, so --full-cells helps only with --layer and no such setting"
                 : ", or pass --full-cells to %s",
             file.needed_by ? file.needed_by : file.fallback);
    return TMXI_FAIL_ABOUT(error,
                           TMXI_ABOUT(file.code, TMXI_AT(&state->map->source, file.offset),
                                      .setting = file.needed_by ? NULL : "full-cells",
                                      .advice = advice),
                           "%s; mend that", error->message);
}

bool tmxi_require_tileset(tmxi_extractor *state, const tmxi_tile_ref *tile, const char *needed_by) {
    const tmxi_tileset *entry = tile->entry;
    if (tile->tileset) {
        return true;
    }
    if (entry) {
        tmxi_error_set(state->error, TMXI_ABOUT(TMXI_TILESET_UNREADABLE),
                       "tileset \"%.500s\" cannot be read (%s)", tmxi_path_name(entry->source),
                       tile->failure);
    } else {
        tmxi_error_set(state->error, TMXI_ABOUT(TMXI_TILESET_UNREADABLE),
                       "the solid tile %u belongs to no tileset of the map (add the tileset)",
                       (unsigned)tile->id);
    }
    size_t offset = entry && !entry->file ? entry->offset : state->map->span.start;
    return tmxi_tolerate(state, (tmxi_unreadable){.code = TMXI_TILESET_UNREADABLE,
                                                  .offset = offset,
                                                  .needed_by = needed_by,
                                                  .fallback = "take its tiles as whole cells"});
}

bool tmxi_require_for(tmxi_extractor *state, const tmxi_tile_ref *tile, tmxi_setting_id id) {
    if (tile->tileset) {
        return true;
    }
    char needed_by[40];
    snprintf(needed_by, sizeof needed_by, "the setting %s", tmxi_setting_of(id)->name);
    return tmxi_require_tileset(state, tile, needed_by);
}

bool tmxi_try_instance(tmxi_extractor *state, const char *file, const tmxi_object *object,
                       tmxi_instance *instance, bool *is_whole) {
    *is_whole = !(state->tilesets.is_closed && *object->template_path) &&
                tmxi_instance_open(state->map, file, object, instance, state->error);
    if (!*is_whole) {
        *instance = (tmxi_instance){
            .object = *object, .properties = {&object->properties}, .list_count = 1};
    }
    return *is_whole || state->tilesets.is_closed || state->error->status != TMXC_ERROR_MEMORY;
}

bool tmxi_find_material(tmxi_extractor *state, const tmxi_material_source *source,
                        uint32_t *index) {
    return tmxi_material_of(&state->materials, state->map, source,
                            state->options->rules[TMXI_GROUP_BY], state->solids, index,
                            state->error);
}

bool tmxi_add_drawn_shape(tmxi_extractor *state, const tmxi_drawn_shape *drawn,
                          tmxi_shapes *shapes) {
    return tmxi_tessellate(&state->tessellator, state->map, state->options, state->solids, drawn,
                           shapes, state->error);
}

tmxi_floor tmxi_floor_of(const tmxi_layer *layer) {
    return layer ? (tmxi_floor){(uint32_t)layer->index + 1, tmxi_layer_offset(layer)}
                 : (tmxi_floor){0};
}

bool tmxi_take_out_clear(tmxi_extractor *state, const tmxi_layer *layer, tmxi_grid *grid,
                         tmxi_shapes *shapes, size_t first) {
    tmxi_floor floor = tmxi_floor_of(layer);
    tmxi_subject subject = {.code = TMXI_OVER_LIMIT,
                            .file = state->map->source.name,
                            .layer = layer ? layer->name : NULL,
                            .setting = "clear"};
    floor.offset = grid ? floor.offset : (tmxi_point){0, 0};
    if (!tmxi_clearing_cut(&state->clearing, floor, grid, shapes, first)) {
        return tmxi_clipper_fail(state->clearing.clipper, subject, "what lies under a clear area",
                                 state->error);
    }
    return state->clearing.work <= TMXI_MAX_WORK ||
           TMXI_FAIL_ABOUT(state->error, &subject,
                           "taking the clear areas out is over the limit of %d comparisons; "
                           "simplify them, clear whole cells, or split the map",
                           TMXI_MAX_WORK);
}
