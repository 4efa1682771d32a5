#include "solid/sources.h"

#include <stdlib.h>

#include "base/text.h"

/* The ways in which a name may match, tried in this order until one finds a layer. Plain text comes
 * first because a layer's own name may hold a star or a slash. */
typedef enum { EXACT, PATTERN, PATTERN_ANY_CASE, WAY_COUNT } way;

typedef struct {
    const tmxi_map *map;
    const char **why; /* For each layer of the map, in order. */
    tmxi_buffer path;
} chooser;

static bool text_matches(const char *name, const char *text, way how) {
    return how == EXACT ? tmxi_same(name, text)
                        : tmxi_text_matches(name, text, how == PATTERN_ANY_CASE);
}

/* Tries the layer's name, then with one group after another before it. */
static bool layer_matches(chooser *state, const tmxi_layer *layer, const char *name, way how) {
    if (!strchr(name, '/')) {
        return text_matches(name, layer->name, how);
    }
    state->path.size = 0;
    tmxi_layer_path(layer, &state->path);
    const char *end = tmxi_buffer_text(&state->path) + state->path.size;
    for (size_t size = 0; layer && !state->path.failed; layer = layer->group, size++) {
        size += strlen(layer->name);
        if (text_matches(name, end - size, how)) {
            return true;
        }
    }
    return false;
}

static bool choose_named(chooser *state, const char *name) {
    bool found = false;
    for (way how = EXACT; how < WAY_COUNT && !found; how++) {
        size_t index = 0;
        for (const tmxi_layer *layer = state->map->first_layer; layer;
             layer = layer->next, index++) {
            if (layer->kind == TMXI_TILE_LAYER && layer_matches(state, layer, name, how)) {
                state->why[index] = "the layer setting names it";
                found = true;
            }
        }
    }
    return found;
}

static const char *detect_layer(const tmxi_layer *layer) {
    static const char *const names[] = {"collision", "collisions", "solid"};
    static const char *const properties[][2] = {{"solid", "its property solid is true"},
                                                {"collides", "its property collides is true"},
                                                {"collidable", "its property collidable is true"}};
    for (size_t i = 0; i < TMXI_COUNT(names); i++) {
        if (tmxi_same_ignoring_case(layer->name, names[i])) {
            return "its name says so";
        }
    }
    for (const tmxi_property *property = layer->properties.first; property;
         property = property->next) {
        for (size_t i = 0; i < TMXI_COUNT(properties); i++) {
            if (tmxi_same_ignoring_case(property->name, properties[i][0]) &&
                tmxi_property_is_true(property)) {
                return properties[i][1];
            }
        }
    }
    return NULL;
}

static bool detect(chooser *state) {
    bool found = false;
    size_t index = 0;
    for (const tmxi_layer *layer = state->map->first_layer; layer; layer = layer->next, index++) {
        state->why[index] = layer->kind == TMXI_TILE_LAYER ? detect_layer(layer) : NULL;
        found |= state->why[index] != NULL;
    }
    return found;
}

static void put_tile_layers(const tmxi_map *map, tmxi_buffer *words) {
    tmxi_buffer list = {0};
    for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        if (layer->kind == TMXI_TILE_LAYER) {
            tmxi_layer_list_add(&list, layer);
        }
    }
    tmxi_put(words, list.size ? "the map's tile layers are " : "the map has no tile layers");
    tmxi_put(words, tmxi_buffer_text(&list));
    tmxi_buffer_free(&list);
}

static bool report_missing(chooser *state, const char *name, bool only_warn, tmxi_error *error) {
    tmxi_buffer words = {0};
    tmxi_put_format(&words, "no tile layer \"%.200s\"", name);
    for (const tmxi_layer *layer = state->map->first_layer; layer; layer = layer->next) {
        if (layer_matches(state, layer, name, PATTERN_ANY_CASE)) {
            tmxi_put(&words, layer->kind == TMXI_GROUP_LAYER
                                 ? " (that is a group: add /* for the layers in it)"
                                 : " (that layer holds no tiles)");
            break;
        }
    }
    tmxi_put(&words, "; ");
    put_tile_layers(state->map, &words);
    if (only_warn) {
        tmxi_map_warn(state->map, "%s", tmxi_buffer_text(&words));
    } else {
        tmxi_error_set(error, TMXI_INPUT, "%s: %s; choose with --layer, or pass --allow-empty",
                       state->map->source.name, tmxi_buffer_text(&words));
    }
    tmxi_buffer_free(&words);
    return only_warn;
}

static bool fail_to_detect(const tmxi_map *map, bool detects, tmxi_error *error) {
    tmxi_buffer words = {0};
    put_tile_layers(map, &words);
    tmxi_error_set(error, TMXI_INPUT, "%s: no collision layer found; %s; %s, or pass --allow-empty",
                   map->source.name, tmxi_buffer_text(&words),
                   detects ? "name one \"Collision\", give one the property solid = true, choose "
                             "with --layer"
                           : "detect is none, so choose with --layer");
    tmxi_buffer_free(&words);
    return false;
}

static bool choose(chooser *state, const tmxi_config *config, bool allow_none, const char **rule,
                   tmxi_error *error) {
    bool allow_empty = tmxi_config_is(config, TMXI_ALLOW_EMPTY, "true");
    const tmxi_value *names = tmxi_config_value(config, TMXI_LAYER);
    for (size_t i = 0; i < names->items.count; i++) {
        if (!choose_named(state, names->items.items[i]) && !state->path.failed &&
            !report_missing(state, names->items.items[i], allow_empty, error)) {
            return false;
        }
    }
    if (names->items.count) {
        return !state->path.failed || tmxi_no_memory(error);
    }
    bool detects = !tmxi_config_is(config, TMXI_DETECT, "none");
    *rule = detects && detect(state) ? "layers" : NULL;
    return *rule || allow_empty || allow_none || fail_to_detect(state->map, detects, error);
}

bool tmxi_sources_choose(const tmxi_map *map, const tmxi_config *config, bool allow_none,
                         tmxi_sources *sources, tmxi_error *error) {
    size_t count = 0;
    for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        count++;
    }
    chooser state = {.map = map, .why = tmxi_allocate(count, sizeof *state.why)};
    bool ok = state.why ? choose(&state, config, allow_none, &sources->rule, error)
                        : tmxi_no_memory(error);
    size_t index = 0;
    for (const tmxi_layer *layer = map->first_layer; ok && layer; layer = layer->next, index++) {
        if (state.why[index]) {
            ok = TMXI_PUSH(sources->layers, (tmxi_source_layer){layer, state.why[index]}) ||
                 tmxi_no_memory(error);
        }
    }
    free(state.why);
    tmxi_buffer_free(&state.path);
    return ok;
}

const char *tmxi_sources_why(const tmxi_sources *sources, const tmxi_layer *layer) {
    for (size_t i = 0; i < sources->layers.count; i++) {
        if (sources->layers.items[i].layer == layer) {
            return sources->layers.items[i].why;
        }
    }
    return NULL;
}

void tmxi_sources_describe(const tmxi_sources *sources, tmxi_buffer *words) {
    tmxi_buffer list = {0};
    for (size_t i = 0; i < sources->layers.count; i++) {
        tmxi_layer_list_add(&list, sources->layers.items[i].layer);
    }
    if (sources->layers.count) {
        tmxi_put_format(words, "layer%s %s", tmxi_plural(sources->layers.count),
                        tmxi_buffer_text(&list));
    } else {
        tmxi_put(words, "no layer");
    }
    if (sources->rule) {
        tmxi_put_format(words, " (detection rule: %s)", sources->rule);
    }
    words->failed |= list.failed;
    tmxi_buffer_free(&list);
}
