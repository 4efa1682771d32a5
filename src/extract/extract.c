#include "extract/extract.h"

#include <stdlib.h>

#include "base/text.h"
#include "extract/filters.h"
#include "extract/judge.h"
#include "extract/records.h"
#include "extract/steps.h"

/* Gives whether there are any. */
static bool describe_kind(const tmxi_sources *sources, tmxi_layer_kind kind, const char *before,
                          tmxi_buffer *words) {
    tmxi_buffer list = {0};
    size_t count = 0;
    for (size_t i = 0; i < sources->layers.count; i++) {
        const tmxi_source_layer *source = &sources->layers.items[i];
        if (source->layer->kind == kind && tmxi_source_is_used(source)) {
            tmxi_layer_list_add(&list, source->layer);
            count++;
        }
    }
    if (count) {
        tmxi_put_format(words, "%slayer%s %s", before, tmxi_plural(count), tmxi_buffer_text(&list));
    }
    words->failed |= list.failed;
    tmxi_buffer_free(&list);
    return count > 0;
}

/* Words such as: layer "Walls" (detection rule: layers). False when memory is out. */
static bool describe(const tmxi_sources *sources, tmxi_solids *solids) {
    tmxi_buffer words = {0};
    bool has_tiles = describe_kind(sources, TMXI_TILE_LAYER, "", &words);
    bool takes_all = sources->rule == TMXI_BY_ALL_MARKS;
    if (tmxi_detection_name(sources->rule) && !takes_all) {
        tmxi_put_format(&words, " (detection rule: %s)", tmxi_detection_name(sources->rule));
    }
    describe_kind(sources, TMXI_OBJECT_LAYER, has_tiles ? " and object " : "object ", &words);
    if (sources->fills_map) {
        tmxi_put(&words, words.size ? " and the map's cells" : "the map's cells");
    }
    if (sources->has_border) {
        tmxi_put(&words, words.size ? " and the border" : "the border");
    }
    tmxi_put(&words, words.size ? "" : "no layer");
    tmxi_put(&words, takes_all ? " (detection rule: all)" : "");
    char *text = tmxi_arena_take(&solids->arena, &words);
    if (text) {
        tmxi_text_make_printable(text);
    }
    return (solids->source = text) != NULL;
}

static bool survey_tile(tmxi_extractor *state, const tmxi_source_layer *source,
                        const tmxi_tile_ref *tile, tmxi_decision *decision) {
    tmxi_thing thing = {.layer = source->layer, .tile = tile};
    tmxi_decision chosen;
    return !(source->why || tmxi_may_match(state, TMXI_CLEAR, source->layer)) ||
           (tmxi_decide_tile(state, source, tile, &chosen, decision) &&
            tmxi_explain(state, &thing, decision));
}

static bool survey_layer(tmxi_extractor *state, tmxi_source_layer *source) {
    tmxi_pair *used = NULL;
    bool ok =
        tmxi_list_used_tiles(state, source, &used) &&
        (TMXI_RESERVE(source->tiles, source->used_tiles.count) || tmxi_no_memory(state->error));
    for (size_t i = 0; ok && i < source->used_tiles.count; i++) {
        tmxi_tile_ref tile;
        tmxi_tile_use use = {.cell_count = used[i].value};
        ok = tmxi_find_tile(state, NULL, (uint32_t)used[i].key, &tile) &&
             survey_tile(state, source, &tile, &use.decision);
        use.tileset = tile.tileset ? tile.tileset->name : tile.entry ? tile.entry->source : "";
        use.id = tile.id;
        use.has_shapes = tile.tile && tile.tile->shape_count;
        source->tiles.items[source->tiles.count++] = use;
    }
    free(used);

    return ok;
}

static bool survey(tmxi_extractor *state) {
    tmxi_sources *sources = state->sources;
    bool ok = true;
    for (size_t i = 0; ok && i < sources->layers.count; i++) {
        tmxi_source_layer *source = &sources->layers.items[i];
        ok = source->layer->kind != TMXI_TILE_LAYER || survey_layer(state, source);
    }
    for (size_t i = 0; ok && i < state->map->tilesets.count; i++) {
        const tmxi_tileset *entry = &state->map->tilesets.items[i];
        tmxi_tile_ref first;
        ok = tmxi_find_tile(state, entry, entry->first_gid, &first) &&
             (TMXI_PUSH(sources->tileset_names, first.tileset ? first.tileset->name : NULL) ||
              tmxi_no_memory(state->error));
    }
    return ok;
}

static bool find_sources(tmxi_extractor *state) {
    if (!tmxi_bind_rules(state) || !tmxi_choose_sources(state) || !tmxi_detect_sources(state)) {
        return false;
    }
    tmxi_search_for_solid(state);
    return true;
}

bool tmxi_extract(const tmxi_map *map, const tmxi_options *options, const tmxi_layer *generated,
                  const tmxi_objects *edits, bool is_survey, tmxi_solids *solids,
                  tmxi_sources *sources, tmxc_error *error) {
    tmxi_extractor state = {
        .map = map,
        .options = options,
        .is_survey = is_survey,
        .generated = generated,
        .edits = edits,
        .solids = solids,
        .sources = sources,
        .error = error,
        .tilesets = {.map = map},
        .tracer = {.map = map, .options = options, .mode = (tmxi_trace_mode)options->trace},
        .classes = {.map = map, .project = options->project}};
    state.clearing = (tmxi_clearing){.solids = solids,
                                     .clipper = &state.tessellator.clipper,
                                     .metre = options->ppm > 0 ? options->ppm : map->tile_width};
    size_t left_out = 0;
    bool ok = tmxi_layout_of(map, &solids->layout, error) && find_sources(&state) &&
              tmxi_find_clear_objects(&state) && tmxi_paint_layers(&state) &&
              tmxi_place_objects(&state) && tmxi_record_edits(&state) &&
              tmxi_warn_of_unused_rules(&state) && tmxi_give_hints(&state) &&
              (!is_survey || survey(&state)) && tmxi_name_left_out(&state, &left_out) &&
              (describe(sources, solids) || tmxi_no_memory(error));
    tmxi_extractor_free(&state);
    return ok;
}

void tmxi_sources_free(tmxi_sources *sources) {
    for (size_t i = 0; i < sources->layers.count; i++) {
        tmxi_table_free(&sources->layers.items[i].used_tiles);
        tmxi_table_free(&sources->layers.items[i].solid_tiles);
        free(sources->layers.items[i].tiles.items);
        free(sources->layers.items[i].decisions);
    }
    free(sources->layers.items);
    free(sources->objects.items);
    free(sources->tileset_names.items);
    *sources = (tmxi_sources){0};
}
