#include "extract/steps.h"

#include <stdio.h>
#include <stdlib.h>

#include "extract/filters.h"
#include "extract/marks.h"
#include "tiled/layer_names.h"

/* A layer of another kind has the name: words for that, which name a flag if `is_advice`. */
static const char *explain(const tmxi_layer *layer, bool is_advice) {
    if (!layer || (is_advice && layer->is_generated)) {
        return "";
    }
    if (is_advice) {
        return layer->kind == TMXI_TILE_LAYER     ? " (it goes with --layer)"
               : layer->kind == TMXI_OBJECT_LAYER ? " (it goes with --objects)"
                                                  : "";
    }
    return layer->kind == TMXI_GROUP_LAYER  ? " (that is a group: add /* for the layers in it)"
           : layer->is_generated            ? " (that layer is generated, and is never a source)"
           : layer->kind == TMXI_TILE_LAYER ? " (that layer holds tiles)"
                                            : " (that layer holds no tiles)";
}

/* An error, or with allow-empty a warning. Gives whether to go on. */
static bool report_missing(tmxi_extractor *state, tmxi_setting_id id, tmxi_layer_kind kind,
                           const char *name) {
    const tmxi_map *map = state->map;
    const char *setting = tmxi_setting_of(id)->name;
    bool only_warn = state->options->allow_empty;
    tmxi_buffer words = {0};
    const tmxi_layer *other = strchr(name, '*') ? NULL : tmxi_find_any_layer(map, name, &words);
    words.size = 0;
    tmxi_put_format(&words, "no %s layer \"%.200s\"%s; ",
                    kind == TMXI_TILE_LAYER ? "tile" : "object", name, explain(other, false));
    tmxi_put_closest_layers(map, kind, name, &words);
    char advice[120];
    snprintf(advice, sizeof advice, "; choose with --%s%s%s", setting, explain(other, true),
             only_warn ? "" : ", or pass --allow-empty");
    const tmxi_subject *subject = TMXI_ABOUT(TMXI_LAYER_MISSING, .file = map->source.name,
                                             .layer = name, .setting = setting, .advice = advice);
    const char *text = tmxi_buffer_text(&words);
    only_warn &= !words.failed;
    if (only_warn) {
        tmxi_warn(&map->reporter, subject, "%s", text);
    } else {
        tmxi_error_set(state->error, subject, "%s", text);
    }
    tmxi_error_free_text(state->error, &words);
    return only_warn;
}

/* Takes the layers that a setting names; or if it names none, and `search_why` is set, all. */
static bool choose_named(tmxi_extractor *state, tmxi_setting_id id, const char *why,
                         const char *search_why) {
    tmxi_rules names = state->options->rules[id];
    tmxi_layer_kind kind = id == TMXI_LAYER ? TMXI_TILE_LAYER : TMXI_OBJECT_LAYER;
    bool *is_named = tmxi_allocate(state->map->layer_count, sizeof *is_named);
    bool ok = is_named || tmxi_no_memory(state->error);
    for (size_t i = 0; ok && i < names.count; i++) {
        bool found = false;
        ok = tmxi_find_layers(state->map, kind, names.items[i].text, is_named, &found)
                 ? found || report_missing(state, id, kind, names.items[i].text)
                 : tmxi_no_memory(state->error);
    }
    for (size_t i = 0; ok && i < state->sources->layers.count; i++) {
        tmxi_source_layer *source = &state->sources->layers.items[i];
        if (is_named[i]) {
            source->why = why;
            source->is_chosen = true;
        } else if (search_why && !names.count && source->layer->kind == kind &&
                   !source->layer->is_generated) {
            source->why = search_why;
            source->is_chosen = source->is_searched = true;
        }
    }
    free(is_named);
    return ok;
}

bool tmxi_choose_sources(tmxi_extractor *state) {
    const tmxi_options *options = state->options;
    tmxi_sources *sources = state->sources;
    for (const tmxi_layer *layer = state->map->first_layer; layer; layer = layer->next) {
        if (!TMXI_PUSH(sources->layers, (tmxi_source_layer){.layer = layer})) {
            return tmxi_no_memory(state->error);
        }
    }
    bool filters = tmxi_has_tile_filter(options);
    bool by_class = options->rules[TMXI_OBJECT_CLASS].count;
    sources->rule = TMXI_BY_NO_RULE;
    tmxi_read_layer_names(sources);
    return choose_named(state, TMXI_LAYER, "the layer setting names it",
                        filters ? "it has tiles that the settings choose" : NULL) &&
           choose_named(state, TMXI_OBJECTS, "the objects setting names it",
                        by_class ? "it has objects of a chosen class" : NULL);
}

void tmxi_search_for_solid(tmxi_extractor *state) {
    for (size_t i = 0; i < state->sources->layers.count; i++) {
        tmxi_source_layer *source = &state->sources->layers.items[i];
        tmxi_layer_kind kind = source->layer->kind;
        if (!source->why && (kind == TMXI_TILE_LAYER || kind == TMXI_OBJECT_LAYER) &&
            tmxi_may_match(state, TMXI_SOLID, source->layer)) {
            source->why = kind == TMXI_TILE_LAYER ? "it has tiles that the solid setting matches"
                                                  : "the solid setting matches them";
            source->is_searched = source->is_only_for_solid = true;
        }
    }
}
