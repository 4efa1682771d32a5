#include "update/generated.h"

#include "base/number.h"
#include "base/text.h"

#define SUFFIX " (generated"

/* How well a layer fits a name, from worst to best. */
typedef enum { OTHER_NAME, RENAMED, MADE_AS, NAMED } likeness;

void tmxi_generated_mark(tmxi_map *map) {
    for (tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        layer->is_generated =
            layer->kind == TMXI_OBJECT_LAYER && tmxi_property_find(&layer->properties, TMXI_MARKER);
    }
}

const tmxi_layer *tmxi_generated_from(const tmxi_layer *layer) {
    while (layer && !layer->is_generated) {
        layer = layer->next;
    }
    return layer;
}

int tmxi_generated_version(const tmxi_layer *layer) {
    const char *text = tmxi_property_find(&layer->properties, TMXI_MARKER)->value;
    double version = 0;
    return tmxi_number_read_whole(text, strlen(text), TMXI_DOTTED_VERSION, TMXI_UNDERSCORED_VERSION,
                                  &version)
               ? (int)version
               : 0;
}

const char *tmxi_generated_made_as(const tmxi_layer *layer) {
    const tmxi_property *name = tmxi_property_find(
        &layer->properties, tmxi_generated_version(layer) == TMXI_UNDERSCORED_VERSION
                                ? TMXI_UNDERSCORED_PREFIX "object_layer"
                                : TMXI_STORED_PREFIX "object-layer");
    return name ? name->value : NULL;
}

bool tmxi_generated_check_count(const tmxi_map *map, tmxc_error *error) {
    size_t count = 0;
    for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        count += layer->is_generated;
    }
    return count <= TMXI_MAX_GENERATED_LAYERS ||
           TMXI_FAIL(error, TMXI_OVER_LIMIT, map->source.name,
                     "the map's %zu generated layers are over the limit of %d; delete some", count,
                     TMXI_MAX_GENERATED_LAYERS);
}

static likeness compare(const tmxi_layer *layer, const char *wanted, const char *usual,
                        tmxi_buffer *path) {
    const char *stored = tmxi_generated_made_as(layer);
    path->size = 0;
    tmxi_layer_path(layer, path);
    if (tmxi_same(layer->name, wanted) || tmxi_same(tmxi_buffer_text(path), wanted)) {
        return NAMED;
    }
    if ((stored && tmxi_same(stored, wanted)) ||
        (tmxi_starts_with(layer->name, wanted) &&
         tmxi_starts_with(layer->name + strlen(wanted), SUFFIX))) {
        return MADE_AS;
    }
    return !stored && tmxi_same(wanted, usual) ? RENAMED : OTHER_NAME;
}

bool tmxi_generated_check_version(const tmxi_map *map, const tmxi_layer *layer, tmxc_error *error) {
    if (tmxi_generated_version(layer)) {
        return true;
    }
    const tmxi_property *marker = tmxi_property_find(&layer->properties, TMXI_MARKER);
    double version = 0;
    bool is_newer = tmxi_number_read(marker->value, strlen(marker->value), &version) &&
                    version > TMXI_UNDERSCORED_VERSION;
    return TMXI_FAIL_AT(
        error, TMXI_UNKNOWN_VERSION, &map->source, marker->span.start,
        "layer \"%.200s\" is of format version \"%.40s\", but this tmxcollider knows "
        "only versions 1 and 2; %s",
        layer->name, marker->value,
        is_newer ? "upgrade tmxcollider" : "set its property " TMXI_MARKER " to 1");
}

bool tmxi_generated_find(const tmxi_map *map, const char *asked, const char *usual, bool left_out,
                         const tmxi_layer **found, tmxc_error *error) {
    tmxi_buffer path = {0};
    tmxi_buffer all = {0};
    likeness best = asked ? RENAMED : OTHER_NAME;
    size_t count = 0;
    size_t ties = 0;
    *found = NULL;
    for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        if (!layer->is_generated) {
            continue;
        }
        count++;
        tmxi_layer_list_add(&all, layer);
        likeness like = compare(layer, asked ? asked : usual, usual, &path);
        if (like >= best) {
            ties = like == best ? ties + 1 : 1;
            best = like;
            *found = layer;
        }
    }
    bool ok = (!path.failed && !all.failed) || tmxi_no_memory(error);
    const tmxi_subject *choice =
        TMXI_ABOUT(TMXI_AMBIGUOUS_LAYER, .file = map->source.name, .setting = "object-layer",
                   .advice = "; choose one with --object-layer");
    if (ok && *found && ties > 1) {
        tmxi_subject subject = *choice;
        subject.line = tmxi_source_line(&map->source, (*found)->span.start);
        ok = TMXI_FAIL_ABOUT(
            error, &subject,
            "the map has several generated layers (%s); rename or delete any that share a name",
            tmxi_buffer_text(&all));
    } else if (ok && asked && !*found && count) {
        tmxi_warn(
            &map->reporter, TMXI_ABOUT(TMXI_NEW_GENERATED_LAYER, .setting = "object-layer"),
            "no generated layer is called \"%.200s\", so the settings stored on %s do not apply",
            asked, tmxi_buffer_text(&all));
    } else if (ok && *found && !asked && count > 1 && left_out) {
        tmxi_warn(&map->reporter, choice, "of the generated layers %s, only \"%.200s\" is used",
                  tmxi_buffer_text(&all), (*found)->name);
    }
    tmxi_buffer_free(&path);
    tmxi_buffer_free(&all);
    return ok;
}

static bool is_taken(const tmxi_map *map, const char *name) {
    for (const tmxi_layer *layer = map->first_layer; layer; layer = layer->next) {
        if (tmxi_same(layer->name, name)) {
            return true;
        }
    }
    return false;
}

void tmxi_generated_name(const tmxi_map *map, const char *wanted, tmxi_buffer *name) {
    tmxi_put(name, wanted);
    for (int attempt = 1; is_taken(map, tmxi_buffer_text(name)) && !name->failed; attempt++) {
        name->size = strlen(wanted);
        tmxi_put(name, SUFFIX);
        if (attempt > 1) {
            tmxi_put_format(name, " %d", attempt);
        }
        tmxi_put(name, ")");
    }
}
