#include "extract/steps.h"

#include <stdlib.h>

#include "extract/filters.h"
#include "extract/inherit.h"
#include "extract/marks.h"
#include "tiled/layer_names.h"

static bool detect_layer(tmxi_extractor *state, tmxi_source_layer *source) {
    tmxi_property_stack stack = {0};
    if (source->is_named_solid) {
        source->why = "its name says so";
        return true;
    }
    if (!tmxi_stack_layer(state, source->layer, &stack)) {
        return false;
    }
    const tmxi_property *property = tmxi_find_solid_property(&stack, true);
    if (!property) {
        return true;
    }
    tmxi_buffer words = {0};
    tmxi_put_format(&words, "its property %s is true", property->name);
    source->why = tmxi_arena_take(&state->solids->arena, &words);
    return source->why || tmxi_no_memory(state->error);
}

static bool detect_tiles(tmxi_extractor *state, tmxi_source_layer *source, tmxi_detection rule) {
    tmxi_pair *used = NULL;
    bool ok = tmxi_list_used_tiles(state, source, &used);
    for (size_t i = 0; ok && !source->why && i < source->used_tiles.count; i++) {
        tmxi_tile_ref tile;
        bool is_found = false;
        ok = tmxi_find_tile(state, NULL, (uint32_t)used[i].key, &tile) &&
             tmxi_classify_tile(state, source, &tile, rule, &is_found);
        if (is_found) {
            source->why = rule == TMXI_BY_SHAPES     ? "it has tiles with collision shapes"
                          : rule == TMXI_BY_PROPERTY ? "it has tiles whose properties say so"
                                                     : "it has marked tiles";
        }
    }
    free(used);
    return ok;
}

static bool detect_marks(tmxi_extractor *state, tmxi_source_layer *source) {
    const tmxi_layer *layer = source->layer;
    if (layer->is_generated ||
        (layer->kind != TMXI_TILE_LAYER && layer->kind != TMXI_OBJECT_LAYER)) {
        return true;
    }
    bool ok = tmxi_mark_layer(state, source);
    if (ok && source->mark.is_solid && (!source->is_chosen || source->is_searched)) {
        source->why = source->mark.why;
    }
    for (size_t i = 0; ok && !source->why && i < layer->objects.count; i++) {
        bool is_marked = false;
        ok = tmxi_is_marked_object(state, source, &layer->objects.items[i], &is_marked);
        source->why = is_marked ? "they are marked" : NULL;
    }
    return ok && (source->why || layer->kind != TMXI_TILE_LAYER ||
                  detect_tiles(state, source, TMXI_BY_ALL_MARKS));
}

/* The rule wins if it finds a layer. */
static bool try_rule(tmxi_extractor *state, tmxi_detection rule) {
    bool ok = true;
    for (size_t i = 0; ok && i < state->sources->layers.count; i++) {
        tmxi_source_layer *source = &state->sources->layers.items[i];
        if (rule == TMXI_BY_ALL_MARKS) {
            ok = detect_marks(state, source);
        } else if (source->layer->kind != TMXI_TILE_LAYER) {
            continue;
        } else if (rule == TMXI_BY_LAYERS) {
            ok = detect_layer(state, source);
        } else if (tmxi_layer_is_visible(source->layer)) {
            ok = detect_tiles(state, source, rule);
        }
        state->sources->rule = source->why ? rule : state->sources->rule;
    }
    return ok;
}

/* If something is marked, the user has done their part, and only the rule is in the way. */
static void put_remedy(const tmxi_extractor *state, bool has_marks, tmxi_buffer *words) {
    static const char *const remedies[] = {
        [TMXI_BY_LAYERS] = "name a tile layer \"Collision\", give one the property solid = true",
        [TMXI_BY_PROPERTY] = "paint a visible layer with tiles that have collides = true",
        [TMXI_BY_SHAPES] = "paint a visible layer with tiles that have collision shapes",
        [TMXI_BY_NO_RULE] = "change that"};
    tmxi_detection allowed = (tmxi_detection)state->options->detect;
    if (allowed == TMXI_BY_ANY_RULE || allowed == TMXI_BY_ALL_MARKS) {
        tmxi_put(words, state->options->rules[TMXI_IGNORE_TILES].count ||
                                state->options->rules[TMXI_IGNORE].count
                            ? "ignore fewer tiles, "
                            : "");
        tmxi_put(words, "name a tile or object layer \"Collision\", paint tiles that have the "
                        "property collides = true or collision shapes");
        return;
    }
    tmxi_put(words, "detect is ");
    tmxi_put_choice(words, TMXI_DETECT, (int)allowed);
    tmxi_put_format(words, has_marks ? ", which leaves out what the map marks; %s" : ", so %s",
                    remedies[has_marks ? TMXI_BY_NO_RULE : allowed]);
}

static bool fail_to_detect(tmxi_extractor *state) {
    const tmxi_map *map = state->map;
    size_t left_out = 0;
    if (!tmxi_give_hints(state) || !tmxi_name_left_out(state, &left_out)) {
        return false;
    }
    tmxi_buffer words = {0};
    tmxi_buffer advice = {0};
    tmxi_put(&advice,
             left_out ? " with --detect all, choose with --layer" : ", choose with --layer");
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
    tmxi_put(&words, "; ");
    put_remedy(state, left_out, &words);
    tmxi_error_set(state->error,
                   TMXI_ABOUT(TMXI_NOTHING_SOLID, .file = map->source.name,
                              .setting = left_out ? "detect" : "layer",
                              .advice = tmxi_buffer_text(&advice)),
                   "no collision layer found; %s", tmxi_buffer_text(&words));
    tmxi_error_free_text(state->error, &words);
    tmxi_error_free_text(state->error, &advice);
    return false;
}

bool tmxi_detect_sources(tmxi_extractor *state) {
    const tmxi_options *options = state->options;
    const tmxi_detection *winner = &state->sources->rule;
    tmxi_detection allowed = (tmxi_detection)options->detect;
    bool has_solid = options->rules[TMXI_SOLID].count;
    if (!tmxi_uses_detection(options) || (has_solid && allowed == TMXI_BY_ANY_RULE)) {
        return true;
    }
    bool ok = true;
    for (tmxi_detection rule = TMXI_BY_LAYERS; ok && rule < *winner; rule++) {
        ok = (allowed != TMXI_BY_ANY_RULE && allowed != rule) || try_rule(state, rule);
    }
    bool needs_rule = !options->allow_empty && !has_solid && !options->rules[TMXI_OBJECTS].count &&
                      !options->rules[TMXI_OBJECT_CLASS].count;
    if (allowed == TMXI_BY_ALL_MARKS ||
        (allowed == TMXI_BY_ANY_RULE && needs_rule && *winner == TMXI_BY_NO_RULE)) {
        ok = ok && try_rule(state, TMXI_BY_ALL_MARKS);
    }
    return ok &&
           (*winner != TMXI_BY_NO_RULE || !needs_rule || state->is_survey || fail_to_detect(state));
}
