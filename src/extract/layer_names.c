#include "extract/layer_names.h"

#include "base/text.h"
#include "update/generated.h"

/* The ways in which a name may match, tried in this order until one finds a layer. Plain text comes
 * first because a layer's own name may hold a star or a slash. */
typedef enum { EXACT, PATTERN, PATTERN_ANY_CASE, WAY_COUNT } way;

static bool text_matches(const char *name, const char *text, way how) {
    return how == EXACT ? tmxi_same(name, text)
                        : tmxi_text_matches(name, text, how == PATTERN_ANY_CASE);
}

/* Tries the layer's name, then with one group after another before it. */
static bool layer_matches(tmxi_buffer *path, const tmxi_layer *layer, const char *name, way how) {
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

static bool may_be_source(const tmxi_layer *layer, tmxi_layer_kind kind) {
    return layer->kind == kind && !tmxi_is_generated(layer);
}

static const char *word_for(tmxi_layer_kind kind) {
    return kind == TMXI_TILE_LAYER ? "tile" : "object";
}

void tmxi_put_layers(const tmxi_map *map, tmxi_layer_kind kind, tmxi_buffer *words) {
    tmxi_buffer list = {0};
    for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        if (may_be_source(layer, kind)) {
            tmxi_layer_list_add(&list, layer);
        }
    }
    tmxi_put_format(words, list.size ? "the map's %s layers are %s" : "the map has no %s layers%s",
                    word_for(kind), tmxi_buffer_text(&list));
    words->failed |= list.failed;
    tmxi_buffer_free(&list);
}

static const char *explain(const tmxi_layer *layer) {
    switch (layer->kind) {
    case TMXI_GROUP_LAYER:
        return " (that is a group: add /* for the layers in it)";
    case TMXI_TILE_LAYER:
        return " (that layer holds tiles: it goes with --layer)";
    case TMXI_OBJECT_LAYER:
        return tmxi_is_generated(layer) ? " (that layer is generated, and is never a source)"
                                        : " (that layer holds no tiles: it goes with --objects)";
    default:
        return " (that layer holds no tiles)";
    }
}

static bool report_missing(tmxi_scene *scene, tmxi_setting_id id, tmxi_layer_kind kind,
                           const char *name, tmxi_buffer *path) {
    const tmxi_map *map = scene->map;
    tmxi_buffer words = {0};
    tmxi_put_format(&words, "no %s layer \"%.200s\"", word_for(kind), name);
    const tmxi_layer *layer = map->first_layer;
    while (layer && !layer_matches(path, layer, name, PATTERN_ANY_CASE)) {
        layer = layer->next;
    }
    tmxi_put_format(&words, "%s; ", layer && !strchr(name, '*') ? explain(layer) : "");
    tmxi_put_layers(map, kind, &words);
    bool only_warn = tmxi_config_is(scene->config, TMXI_ALLOW_EMPTY, "true");
    if (words.failed || path->failed) {
        only_warn = tmxi_no_memory(scene->error);
    } else if (only_warn) {
        tmxi_warn(&map->reporter, TMXI_ABOUT(TMXI_LEFT_OUT), "%s", tmxi_buffer_text(&words));
    } else {
        tmxi_error_set(scene->error, TMXI_ABOUT(TMXI_BAD_VALUE, .file = map->source.name),
                       "%s; choose with --%s, or pass --allow-empty", tmxi_buffer_text(&words),
                       tmxi_setting_of(id)->name);
    }
    tmxi_buffer_free(&words);
    return only_warn;
}

bool tmxi_mark_layers(const tmxi_map *map, tmxi_layer_kind kind, const char *name, bool *is_named,
                      bool *found) {
    tmxi_buffer path = {0};
    *found = false;
    for (way how = EXACT; how < WAY_COUNT && !*found; how++) {
        size_t index = 0;
        for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next, index++) {
            if (may_be_source(layer, kind) && layer_matches(&path, layer, name, how)) {
                *found = is_named[index] = true;
            }
        }
    }
    bool ok = !path.failed;
    tmxi_buffer_free(&path);
    return ok;
}

bool tmxi_find_named_layers(tmxi_scene *scene, tmxi_setting_id id, bool *is_named) {
    tmxi_layer_kind kind = id == TMXI_LAYER ? TMXI_TILE_LAYER : TMXI_OBJECT_LAYER;
    tmxi_buffer path = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < scene->rules[id].count; i++) {
        const char *name = scene->rules[id].items[i].text;
        bool found = false;
        ok = tmxi_mark_layers(scene->map, kind, name, is_named, &found)
                 ? found || report_missing(scene, id, kind, name, &path)
                 : tmxi_no_memory(scene->error);
    }
    tmxi_buffer_free(&path);
    return ok;
}
