#include "tiled/layer_names.h"

#include "base/closest.h"
#include "base/text.h"

/* The ways in which a name may match, tried in this order until one finds a layer. Plain text comes
 * first because a layer's own name may hold a star or a slash. */
typedef enum { EXACT, PATTERN, PATTERN_ANY_CASE, MODE_COUNT } match_mode;

static bool text_matches(const char *name, const char *text, match_mode how) {
    return how == EXACT ? tmxi_same(name, text)
                        : tmxi_text_matches(name, text, how == PATTERN_ANY_CASE);
}

/* Tries the layer's name, then with one group after another before it. */
static bool layer_matches(tmxi_buffer *path, const tmxi_layer *layer, const char *name,
                          match_mode how) {
    if (!strchr(name, '/')) {
        return text_matches(name, layer->name, how);
    }
    path->size = 0;
    tmxi_layer_path(layer, path);
    const char *end = tmxi_buffer_text(path) + path->size;
    for (size_t size = 0; layer && !path->failed; layer = layer->group, size++) {
        size += strlen(layer->name);
        if (text_matches(name, end - size, how)) {
            return true;
        }
    }
    return false;
}

#define ANY_KIND TMXI_UNKNOWN_LAYER /* Of those that may hold tiles or objects. */

static bool may_be_source(const tmxi_layer *layer, tmxi_layer_kind kind) {
    return (kind == ANY_KIND ? layer->kind != TMXI_IMAGE_LAYER : layer->kind == kind) &&
           !layer->is_generated;
}

void tmxi_put_layers(const tmxi_map *map, tmxi_layer_kind kind, tmxi_buffer *words) {
    tmxi_buffer list = {0};
    for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        if (may_be_source(layer, kind)) {
            tmxi_layer_list_add(&list, layer);
        }
    }
    tmxi_put_format(words, list.size ? "the map's %s layers are %s" : "the map has no %s layers%s",
                    kind == TMXI_TILE_LAYER ? "tile" : "object", tmxi_buffer_text(&list));
    words->failed |= list.failed;
    tmxi_buffer_free(&list);
}

void tmxi_put_closest_layers(const tmxi_map *map, tmxi_layer_kind kind, const char *name,
                             tmxi_buffer *words) {
    const char *slash = strrchr(name, '/');
    tmxi_closest layers = {.wanted = slash ? slash + 1 : name};
    for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        if (may_be_source(layer, kind)) {
            tmxi_closest_add(&layers, layer->name, layer);
        }
    }
    if (layers.count <= TMXI_SHORT_LIST) {
        tmxi_put_layers(map, kind, words);
        return;
    }
    tmxi_buffer list = {0};
    for (size_t i = 0; i < TMXI_CLOSEST_SHOWN; i++) {
        tmxi_layer_list_add(&list, layers.kept[i].owner);
    }
    tmxi_put_format(words, "the map's %s layers are %s and %zu more",
                    kind == TMXI_TILE_LAYER ? "tile" : "object", tmxi_buffer_text(&list),
                    layers.count - TMXI_CLOSEST_SHOWN);
    words->failed |= list.failed;
    tmxi_buffer_free(&list);
}

const tmxi_layer *tmxi_find_any_layer(const tmxi_map *map, const char *name, tmxi_buffer *path) {
    const tmxi_layer *layer = map->first_layer;
    while (layer && !layer_matches(path, layer, name, PATTERN_ANY_CASE)) {
        layer = layer->next;
    }
    return layer;
}

bool tmxi_find_layers(const tmxi_map *map, tmxi_layer_kind kind, const char *name, bool *is_named,
                      bool *found) {
    tmxi_buffer path = {0};
    *found = false;
    for (match_mode how = EXACT; how < MODE_COUNT && !*found; how++) {
        for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
            if (may_be_source(layer, kind) && layer_matches(&path, layer, name, how)) {
                *found = is_named[layer->index] = true;
            }
        }
    }
    bool ok = !path.failed;
    tmxi_buffer_free(&path);
    return ok;
}

bool tmxi_find_layers_within(const tmxi_map *map, const char *name, bool *is_named, bool *found) {
    bool ok = tmxi_find_layers(map, ANY_KIND, name, is_named, found);
    for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        is_named[layer->index] |= layer->group && is_named[layer->group->index];
    }
    return ok;
}

bool tmxi_is_named_solid(const tmxi_layer *layer) {
    return tmxi_same_ignoring_case(layer->name, "collision") ||
           tmxi_same_ignoring_case(layer->name, "collisions") ||
           tmxi_same_ignoring_case(layer->name, "solid");
}
