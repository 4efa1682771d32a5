#include "extract/extractor.h"

#include <stdio.h>

#include "base/path.h"

void tmxi_extractor_free(tmxi_extractor *state) {
    tmxi_tilesets_free(&state->tilesets);
    tmxi_classes_free(&state->classes);
    tmxi_material_index_free(&state->materials);
    tmxi_tessellator_free(&state->tessellator);
    tmxi_dictionary_free(&state->warned);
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

bool tmxi_stack_class(tmxi_extractor *state, const char *name, tmxi_class_use use,
                      tmxi_property_stack *stack) {
    const tmxi_properties *defaults = NULL;
    bool ok = tmxi_class_defaults(&state->classes, state->map, name, use, &defaults, state->error);
    tmxi_stack_add(stack, defaults);
    stack->class_name = stack->class_name || !*name ? stack->class_name : name;
    return ok;
}

bool tmxi_stack_tile(tmxi_extractor *state, const tmxi_tile *tile, tmxi_property_stack *stack) {
    if (!tile) {
        return true;
    }
    tmxi_stack_add(stack, &tile->properties);
    tmxi_stack_add(stack, &tile->group_properties);
    return tmxi_stack_class(state, tile->class_name, TMXI_FOR_TILE, stack);
}

bool tmxi_stack_layer(tmxi_extractor *state, const tmxi_layer *layer, tmxi_property_stack *stack) {
    const char *class_name = stack->class_name; /* A layer's class is not that of what is on it. */
    tmxi_stack_add(stack, &layer->properties);
    bool ok = tmxi_stack_class(state, layer->class_name, TMXI_FOR_LAYER, stack);
    stack->class_name = class_name;
    return ok;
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
