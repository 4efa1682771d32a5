/* Each layer on which something has a mark, and is not in the result, gets one message. */
#include "extract/steps.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "extract/filters.h"
#include "extract/judge.h"
#include "extract/marks.h"

typedef struct {
    tmxi_extractor *extractor;
    const tmxi_reporter *reporter;
    bool reads_tiles; /* Of layers that are no source. */
    size_t count;
} search;

/* `names` has the tiles or objects, unless the layer itself has the mark. */
static bool report(search *state, const tmxi_source_layer *source, tmxi_name_list *names) {
    const tmxi_layer *layer = source->layer;
    const tmxi_options *options = state->extractor->options;
    bool has_tiles = layer->kind == TMXI_TILE_LAYER;
    bool detects = tmxi_uses_detection(options);
    bool by_class = !has_tiles && options->rules[TMXI_OBJECT_CLASS].count;
    bool is_whole = source->mark.is_solid && !tmxi_source_is_used(source);
    const char *setting = has_tiles ? "layer" : by_class ? "object-class" : "objects";
    char advice[100];
    snprintf(advice, sizeof advice,
             detects ? "; to take all that is marked, pass --detect all"
                     : "; to take more, add to --%s",
             setting);
    const tmxi_subject *subject =
        TMXI_ABOUT(TMXI_LEFT_OUT, .layer = layer->name, .setting = detects ? "detect" : setting,
                   .advice = advice);
    const char *list = tmxi_buffer_text(&names->text);
    if (names->text.failed) {
        return tmxi_no_memory(state->extractor->error);
    }
    state->count++;
    if (is_whole) {
        tmxi_hint(state->reporter, subject,
                  "the %s layer \"%.200s\" is left out, but is marked as colliding: %s",
                  has_tiles ? "tile" : "object", layer->name, source->mark.why);
    } else if (has_tiles && !tmxi_layer_is_visible(layer)) {
        tmxi_warn(state->reporter, subject,
                  "layer \"%.200s\" is hidden, so its tiles that are marked as colliding are left "
                  "out (%s)",
                  layer->name, list);
    } else {
        tmxi_hint(state->reporter, subject,
                  "on layer \"%.200s\", %zu %s%s%s marked as colliding %s left out (%s)",
                  layer->name, names->count, has_tiles ? "kind" : "object",
                  tmxi_plural(names->count), has_tiles ? " of tile" : "",
                  names->count == 1 ? "is" : "are", list);
    }
    return true;
}

static bool list_tiles(tmxi_extractor *state, tmxi_source_layer *source, tmxi_name_list *names) {
    tmxi_pair *used = NULL;
    bool ok = tmxi_list_used_tiles(state, source, &used);
    for (size_t i = 0; ok && i < source->used_tiles.count; i++) {
        tmxi_tile_ref tile;
        bool is_marked = false;
        if (tmxi_table_get(&source->solid_tiles, used[i].key)) {
            continue;
        }
        ok = tmxi_find_tile(state, NULL, (uint32_t)used[i].key, &tile) &&
             (!tile.tileset ||
              tmxi_classify_tile(state, source, &tile, TMXI_BY_ALL_MARKS, &is_marked));
        if (ok && (tile.tileset ? is_marked : source->mark.is_solid)) {
            tmxi_name_list_add(names, tile.name);
        }
    }
    free(used);
    return ok;
}

static bool is_dismissed_object(tmxi_extractor *state, const tmxi_layer *layer,
                                const tmxi_object *object, bool *is_dismissed) {
    tmxi_instance instance;
    tmxi_tile_ref tile;
    tmxi_thing thing = {.layer = layer, .object = &instance};
    bool is_whole = false;
    if (!tmxi_may_match(state, TMXI_IGNORE, layer) && !tmxi_may_match(state, TMXI_CLEAR, layer)) {
        return true;
    }
    return tmxi_try_instance(state, NULL, object, &instance, &is_whole) &&
           tmxi_find_object_tile(state, &thing, &tile) &&
           tmxi_is_dismissed(state, &thing, is_dismissed);
}

static bool list_objects(search *state, const tmxi_source_layer *source, tmxi_name_list *names) {
    bool ok = true;
    for (size_t i = 0; ok && i < source->layer->objects.count; i++) {
        const tmxi_object *object = &source->layer->objects.items[i];
        bool is_marked = false;
        bool is_dismissed = false;
        if (source->decisions &&
            (source->decisions[i].is_solid || source->decisions[i].is_empty ||
             source->decisions[i].rule ||
             (source->is_chosen && !state->extractor->options->rules[TMXI_OBJECT_CLASS].count))) {
            continue;
        }
        ok = tmxi_is_marked_object(state->extractor, source, object, &is_marked) &&
             (!is_marked ||
              is_dismissed_object(state->extractor, source->layer, object, &is_dismissed));
        if (ok && is_marked && !is_dismissed) {
            char name[TMXI_TILE_NAME_SIZE] = "";
            snprintf(name, sizeof name, *object->name ? "id %d \"%.100s\"" : "id %d%s", object->id,
                     object->name);
            tmxi_name_list_add(names, name);
        }
    }
    return ok;
}

/* Such as "collision-extra", which is no mark, but is likely meant as one. */
static void hint_at_name(const search *state, const tmxi_source_layer *source) {
    const tmxi_layer *layer = source->layer;
    if ((!source->why || (source->is_only_for_solid && !source->object_count)) &&
        !source->mark.why && layer->objects.count &&
        (tmxi_text_matches("*collision*", layer->name, true) ||
         tmxi_text_matches("*collider*", layer->name, true))) {
        tmxi_hint(state->reporter,
                  TMXI_ABOUT(TMXI_LEFT_OUT, .layer = layer->name, .setting = "objects",
                             .advice = "; to take it too, name it with --objects"),
                  "the object layer \"%.200s\" is left out", layer->name);
    }
}

static bool search_layer(search *state, tmxi_source_layer *source) {
    tmxi_extractor *extractor = state->extractor;
    tmxi_detection rule = extractor->sources->rule;
    bool has_tiles = source->layer->kind == TMXI_TILE_LAYER;
    if (source->layer->is_generated ||
        (has_tiles ? source->is_chosen ||
                         (source->why && !source->is_only_for_solid && rule == TMXI_BY_LAYERS)
                   : !source->layer->objects.count)) {
        return true;
    }
    tmxi_name_list names = {0};
    bool is_read = source->is_only_for_solid && tmxi_uses_detection(extractor->options);
    bool is_dismissed = false;
    bool ok = tmxi_mark_layer(extractor, source) &&
              tmxi_is_dismissed(extractor, &(tmxi_thing){.layer = source->layer}, &is_dismissed);
    if (is_dismissed) {
        return true;
    }
    if (ok && rule != TMXI_BY_ALL_MARKS) {
        ok = has_tiles ? !(state->reads_tiles || is_read) || list_tiles(extractor, source, &names)
                       : list_objects(state, source, &names);
    }
    if (!ok && extractor->error->status != TMXC_ERROR_MEMORY) {
        ok = true; /* What is read only for a hint never fails a run. */
    }
    if (ok && (names.count ||
               (has_tiles && source->mark.is_solid && !source->why && !source->is_counted))) {
        ok = report(state, source, &names);
    } else if (ok) {
        hint_at_name(state, source);
    }
    tmxi_buffer_free(&names.text);
    return ok;
}

static bool has_several_generated(const tmxi_map *map) {
    size_t count = 0;
    for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        count += layer->is_generated;
    }
    return count > 1;
}

bool tmxi_name_left_out(tmxi_extractor *state, size_t *count) {
    const tmxi_map *map = state->map;
    bool detects = tmxi_uses_detection(state->options);
    *count = 0;
    if (!detects && !state->is_survey && has_several_generated(map)) {
        return true; /* What one of them leaves out is likely another's. */
    }
    /* Through this copy, nothing that is read is warned of, or becomes a dependency. */
    tmxi_map unheard = *map;
    unheard.reporter = (tmxi_reporter){.file = map->reporter.file};
    state->map = state->tilesets.map = state->classes.map = &unheard;
    bool reads = state->is_survey || (detects && state->sources->rule != TMXI_BY_LAYERS &&
                                      state->options->detect != TMXI_BY_NO_RULE &&
                                      !state->options->rules[TMXI_SOLID].count);
    state->tilesets.is_closed = !reads;
    state->classes.is_read |= !reads;
    search work = {.extractor = state, .reporter = &map->reporter, .reads_tiles = reads && detects};
    bool ok = true;
    for (size_t i = 0; ok && i < state->sources->layers.count; i++) {
        ok = search_layer(&work, &state->sources->layers.items[i]);
    }
    state->map = state->tilesets.map = state->classes.map = map;
    *count = work.count;
    return ok;
}
