#include "extract/steps.h"

#include <stdio.h>
#include <stdlib.h>

#include "extract/filters.h"
#include "tiled/cells/cells.h"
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
    tmxi_put_layers(map, kind, &words);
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
        } else if (search_why && !names.count && source->layer->kind == kind &&
                   !source->layer->is_generated) {
            source->why = search_why;
            source->is_searched = true;
        }
    }
    free(is_named);
    return ok;
}

static bool detect_layer(tmxi_extractor *state, tmxi_source_layer *source) {
    tmxi_property_stack stack = {0};
    if (tmxi_is_named_solid(source->layer)) {
        source->why = "its name says so";
        return true;
    }
    if (!tmxi_stack_layer(state, source->layer, &stack)) {
        return false;
    }
    const tmxi_property *property = tmxi_stack_find_mark(&stack, true);
    if (!property) {
        return true;
    }
    tmxi_buffer words = {0};
    tmxi_put_format(&words, "its property %s is true", property->name);
    source->why = tmxi_arena_take(&state->solids->arena, &words);
    return source->why || tmxi_no_memory(state->error);
}

static bool detect_tiles(tmxi_extractor *state, tmxi_source_layer *source, tmxi_detection rule) {
    tmxi_table used = {0};
    bool ok = tmxi_count_tiles(state->map, source->layer, &used, state->error);
    tmxi_pair *gids = ok ? tmxi_table_sorted(&used) : NULL;
    ok = ok && (gids || tmxi_no_memory(state->error));
    for (size_t i = 0; ok && !source->why && i < used.count; i++) {
        tmxi_tile_ref tile;
        tmxi_decision decision;
        ok = tmxi_find_tile(state, NULL, (uint32_t)gids[i].key, &tile) &&
             tmxi_classify_tile(state, &tile, rule, &decision);
        if (ok && decision.is_solid) {
            source->why = rule == TMXI_BY_SHAPES ? "it has tiles with collision shapes"
                                                 : "it has tiles whose properties say so";
        }
    }
    free(gids);
    tmxi_table_free(&used);
    return ok;
}

/* Tries the rules in their order, or only the allowed one, until one finds a layer. */
static bool detect(tmxi_extractor *state, tmxi_detection allowed, tmxi_detection *winner) {
    bool ok = true;
    for (tmxi_detection rule = TMXI_BY_LAYERS; ok && rule < *winner; rule++) {
        for (size_t i = 0; ok && (!allowed || allowed == rule) && i < state->sources->layers.count;
             i++) {
            tmxi_source_layer *source = &state->sources->layers.items[i];
            if (source->layer->kind != TMXI_TILE_LAYER) {
                continue;
            }
            ok = rule == TMXI_BY_LAYERS
                     ? detect_layer(state, source)
                     : !tmxi_layer_is_visible(source->layer) || detect_tiles(state, source, rule);
            *winner = source->why ? rule : *winner;
        }
    }
    return ok;
}

static bool fail_to_detect(tmxi_extractor *state, tmxi_detection allowed) {
    static const char *const remedies[] = {
        "name one \"Collision\", give tiles the property collides = true or collision shapes",
        "detect is layers, so name one \"Collision\", give one the property solid = true",
        "detect is property, so paint a visible layer with tiles that have collides = true",
        "detect is shapes, so paint a visible layer with tiles that have collision shapes",
        "detect is none, so change that"};
    const tmxi_map *map = state->map;
    tmxi_buffer words = {0};
    tmxi_buffer advice = {0};
    tmxi_put(&advice, ", choose with --layer");
    bool has_objects = false;
    for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        if (layer->kind == TMXI_GROUP_LAYER && tmxi_is_named_solid(layer)) {
            tmxi_put_format(&advice, " (for those in the group, --layer '%s/*')", layer->name);
        }
        has_objects |= layer->objects.count && !layer->is_generated;
    }
    tmxi_put_format(&advice, "%s, or pass --allow-empty", has_objects ? " or --objects" : "");
    tmxi_put_layers(map, TMXI_TILE_LAYER, &words);
    if (has_objects) {
        tmxi_put(&words, "; ");
        tmxi_put_layers(map, TMXI_OBJECT_LAYER, &words);
    }
    tmxi_error_set(state->error,
                   TMXI_ABOUT(TMXI_NOTHING_SOLID, .file = map->source.name, .setting = "layer",
                              .advice = tmxi_buffer_text(&advice)),
                   "no collision layer found; %s; %s", tmxi_buffer_text(&words), remedies[allowed]);
    tmxi_error_free_text(state->error, &words);
    tmxi_error_free_text(state->error, &advice);
    return false;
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
    if (!choose_named(state, TMXI_LAYER, "the layer setting names it",
                      filters ? "it has tiles that the settings choose" : NULL) ||
        !choose_named(state, TMXI_OBJECTS, "the objects setting names it",
                      by_class ? "it has objects of a chosen class" : NULL)) {
        return false;
    }
    if (filters || options->rules[TMXI_LAYER].count) {
        return true;
    }
    tmxi_detection allowed = (tmxi_detection)options->detect;
    return detect(state, allowed, &sources->rule) &&
           (sources->rule != TMXI_BY_NO_RULE || by_class || options->rules[TMXI_OBJECTS].count ||
            state->is_survey || options->allow_empty || fail_to_detect(state, allowed));
}
