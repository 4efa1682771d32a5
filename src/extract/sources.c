#include "extract/sources.h"

#include <stdlib.h>

#include "base/text.h"
#include "extract/layer_names.h"
#include "tiled/cells/cells.h"
#include "update/generated.h"

typedef struct {
    tmxi_scene *scene;
    tmxi_source_layer *layers; /* For each layer of the map. Those with a `why` are chosen. */
    size_t count;
} chooser;

bool tmxi_is_named_solid(const tmxi_layer *layer) {
    return tmxi_same_ignoring_case(layer->name, "collision") ||
           tmxi_same_ignoring_case(layer->name, "collisions") ||
           tmxi_same_ignoring_case(layer->name, "solid");
}

/* Takes the layers that a setting names; or if it names none, and `search_why` is set, all. */
static bool choose_named(const chooser *state, tmxi_setting_id id, const char *why,
                         const char *search_why) {
    bool *is_named = tmxi_allocate(state->count, sizeof *is_named);
    bool ok = is_named ? tmxi_find_named_layers(state->scene, id, is_named)
                       : tmxi_no_memory(state->scene->error);
    tmxi_layer_kind kind = id == TMXI_LAYER ? TMXI_TILE_LAYER : TMXI_OBJECT_LAYER;
    for (size_t i = 0; ok && i < state->count; i++) {
        tmxi_source_layer *source = &state->layers[i];
        if (is_named[i]) {
            source->why = why;
        } else if (search_why && !state->scene->rules[id].count && source->layer->kind == kind &&
                   !tmxi_is_generated(source->layer)) {
            source->why = search_why;
            source->is_searched = true;
        }
    }
    free(is_named);
    return ok;
}

static bool detect_layer(tmxi_scene *scene, tmxi_source_layer *source) {
    tmxi_property_stack stack = {0};
    if (tmxi_is_named_solid(source->layer)) {
        source->why = "its name says so";
        return true;
    }
    if (!tmxi_scene_add_layer(scene, source->layer, &stack)) {
        return false;
    }
    const tmxi_property *property = tmxi_property_stack_find_mark(&stack, true);
    if (!property) {
        return true;
    }
    tmxi_buffer words = {0};
    tmxi_put_format(&words, "its property %s is true", property->name);
    source->why = tmxi_arena_take(&scene->arena, &words);
    return source->why || tmxi_no_memory(scene->error);
}

static bool detect_tiles(tmxi_scene *scene, tmxi_source_layer *source, tmxi_detection rule) {
    tmxi_table used = {0};
    bool ok = tmxi_count_tiles(scene->map, source->layer, &used, scene->error);
    tmxi_pair *gids = ok ? tmxi_table_sorted(&used) : NULL;
    ok = ok && (gids || tmxi_no_memory(scene->error));
    for (size_t i = 0; ok && !source->why && i < used.count; i++) {
        tmxi_tile_ref tile;
        tmxi_decision decision;
        ok = tmxi_scene_tile(scene, NULL, (uint32_t)gids[i].key, &tile) &&
             tmxi_classify_tile(scene, &tile, rule, &decision);
        if (ok && decision.is_solid) {
            source->why = rule == TMXI_BY_SHAPES ? "it has tiles with collision shapes"
                                                 : "it has tiles whose properties say so";
        }
    }
    free(gids);
    tmxi_table_free(&used);
    return ok;
}

static bool detect(const chooser *state, tmxi_detection allowed, tmxi_detection *winner) {
    bool ok = true;
    for (tmxi_detection rule = TMXI_BY_LAYERS; ok && rule < *winner; rule++) {
        for (size_t i = 0; ok && (!allowed || allowed == rule) && i < state->count; i++) {
            tmxi_source_layer *source = &state->layers[i];
            if (source->layer->kind != TMXI_TILE_LAYER) {
                continue;
            }
            ok = rule == TMXI_BY_LAYERS ? detect_layer(state->scene, source)
                                        : !tmxi_layer_is_visible(source->layer) ||
                                              detect_tiles(state->scene, source, rule);
            *winner = source->why ? rule : *winner;
        }
    }
    return ok;
}

static bool fail_to_detect(const chooser *state, tmxi_detection allowed) {
    static const char *const remedies[] = {
        "name one \"Collision\", give tiles the property collides = true or collision shapes, "
        "choose with --layer",
        "detect is layers, so name one \"Collision\", give one the property solid = true, choose "
        "with --layer",
        "detect is property, so paint a visible layer with tiles that have collides = true, choose "
        "with --layer",
        "detect is shapes, so paint a visible layer with tiles that have collision shapes, choose "
        "with --layer",
        "detect is none, so choose with --layer"};
    const tmxi_map *map = state->scene->map;
    tmxi_buffer words = {0};
    tmxi_put_layers(map, TMXI_TILE_LAYER, &words);
    bool has_objects = false;
    for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        if (layer->kind == TMXI_GROUP_LAYER && tmxi_is_named_solid(layer)) {
            tmxi_put_format(&words, " (for those in the group, --layer '%s/*')", layer->name);
        }
        has_objects |= layer->objects.count && !tmxi_is_generated(layer);
    }
    if (has_objects) {
        tmxi_put(&words, "; ");
        tmxi_put_layers(map, TMXI_OBJECT_LAYER, &words);
    }
    tmxi_error_set(state->scene->error, TMXI_ABOUT(TMXI_BAD_VALUE, .file = map->source.name),
                   "no collision layer found; %s; %s%s, or pass --allow-empty",
                   tmxi_buffer_text(&words), remedies[allowed], has_objects ? " or --objects" : "");
    tmxi_error_free_text(state->scene->error, &words);
    return false;
}

static bool choose(const chooser *state, tmxi_detection *rule) {
    tmxi_scene *scene = state->scene;
    bool filters = tmxi_has_tile_filter(scene);
    bool by_class = scene->rules[TMXI_OBJECT_CLASS].count;
    *rule = TMXI_BY_NO_RULE;
    if (!choose_named(state, TMXI_LAYER, "the layer setting names it",
                      filters ? "it has tiles that the settings choose" : NULL) ||
        !choose_named(state, TMXI_OBJECTS, "the objects setting names it",
                      by_class ? "it has objects of a chosen class" : NULL)) {
        return false;
    }
    if (filters || scene->rules[TMXI_LAYER].count) {
        return true;
    }
    tmxi_detection allowed = (tmxi_detection)tmxi_config_choice(scene->config, TMXI_DETECT);
    return detect(state, allowed, rule) &&
           (*rule != TMXI_BY_NO_RULE || by_class || scene->rules[TMXI_OBJECTS].count ||
            scene->is_lenient || tmxi_config_is(scene->config, TMXI_ALLOW_EMPTY, "true") ||
            fail_to_detect(state, allowed));
}

bool tmxi_sources_choose(tmxi_scene *scene, tmxi_sources *sources) {
    for (const tmxi_layer *layer = scene->map->first_layer; layer; layer = layer->next) {
        if (!TMXI_PUSH(sources->layers, (tmxi_source_layer){.layer = layer})) {
            return tmxi_no_memory(scene->error);
        }
    }
    chooser state = {
        .scene = scene, .layers = sources->layers.items, .count = sources->layers.count};
    bool ok = choose(&state, &sources->rule);
    sources->layers.count = 0;
    for (size_t i = 0; i < state.count; i++) {
        if (state.layers[i].why) {
            state.layers[sources->layers.count++] = state.layers[i];
        }
    }
    return ok;
}

void tmxi_sources_free(tmxi_sources *sources) {
    for (size_t i = 0; i < sources->layers.count; i++) {
        tmxi_table_free(&sources->layers.items[i].solid_tiles);
    }
    free(sources->layers.items);
    free(sources->objects.items);
}

static int by_place(const void *layer, const void *source) {
    size_t wanted = ((const tmxi_layer *)layer)->span.start;
    size_t own = ((const tmxi_source_layer *)source)->layer->span.start;
    return (wanted > own) - (wanted < own);
}

const tmxi_source_layer *tmxi_source_of(const tmxi_sources *sources, const tmxi_layer *layer) {
    return sources->layers.count ? bsearch(layer, sources->layers.items, sources->layers.count,
                                           sizeof(tmxi_source_layer), by_place)
                                 : NULL;
}

/* Gives whether there are any. */
static bool describe_kind(const tmxi_sources *sources, tmxi_layer_kind kind, const char *before,
                          tmxi_buffer *words) {
    tmxi_buffer list = {0};
    size_t count = 0;
    for (size_t i = 0; i < sources->layers.count; i++) {
        const tmxi_source_layer *source = &sources->layers.items[i];
        if (source->layer->kind == kind && tmxi_source_counts(source)) {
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

void tmxi_sources_describe(const tmxi_sources *sources, tmxi_buffer *words) {
    bool has_tiles = describe_kind(sources, TMXI_TILE_LAYER, "", words);
    if (tmxi_detection_name(sources->rule)) {
        tmxi_put_format(words, " (detection rule: %s)", tmxi_detection_name(sources->rule));
    }
    if (!describe_kind(sources, TMXI_OBJECT_LAYER, has_tiles ? " and object " : "object ", words) &&
        !has_tiles) {
        tmxi_put(words, "no layer");
    }
}
