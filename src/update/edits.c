#include "update/edits.h"

#include <stdlib.h>

#include "base/text.h"
#include "update/match.h"

static bool add_copy(tmxi_edits *edits, const tmxi_object *object) {
    tmxi_object_style style = tmxi_style_of(&edits->ours, object);
    tmxi_object copy = *object;
    copy.gid = 0;
    copy.name = tmxi_designers_name(object);
    copy.properties = (tmxi_properties){0};
    bool ok = true;
    for (const tmxi_property *item = object->properties.first; ok && item; item = item->next) {
        ok = tmxi_is_our_property(&edits->ours, &style, item->name) ||
             tmxi_property_append(&copy.properties, item, &edits->arena);
    }
    return ok && TMXI_PUSH(edits->objects, copy);
}

bool tmxi_edits_find(const tmxi_layer *layer, tmxi_edits *edits) {
    edits->layer = layer;
    bool ok = tmxi_read_ownership(layer, &edits->ours);
    for (size_t i = 0; ok && i < layer->objects.count; i++) {
        const tmxi_object *object = &layer->objects.items[i];
        if (tmxi_building_of(object) && tmxi_designer_edit(&edits->ours, object)) {
            ok = add_copy(edits, object) && tmxi_table_set(&edits->places, i, edits->objects.count);
        }
    }
    return ok;
}

static void warn_of_unmatched(const tmxi_edits *edits, const tmxi_map *map, const tmxi_layer *layer,
                              const bool *matched) {
    const tmxi_object *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < layer->objects.count; i++) {
        if (!matched[i] && tmxi_table_get(&edits->places, i) && !count++) {
            first = &layer->objects.items[i];
        }
    }
    if (first) {
        tmxi_warn(
            &map->reporter,
            TMXI_ABOUT(TMXI_EDIT_UNMATCHED, .layer = layer->name, .object = first->id),
            "the data of %zu generated object%s of layer \"%.200s\" is left out, for no "
            "collider has the same shape; the first is object %d; export with the layer's own "
            "settings, or update it",
            count, tmxi_plural(count), layer->name, first->id);
    }
}

bool tmxi_edits_attach(const tmxi_edits *edits, const tmxi_map *map, const tmxi_options *options,
                       tmxi_point place, size_t first, tmxi_geometry *geometry) {
    const tmxi_layer *layer = edits->layer;
    if (!edits->objects.count) {
        return true;
    }
    tmxi_point offset = tmxi_plus(place, tmxi_layer_offset(layer));
    tmxi_arena arena = {0};
    tmxi_target_objects targets = {0};
    bool *matched = tmxi_allocate(layer->objects.count, sizeof *matched);
    bool ok = matched && tmxi_list_targets(geometry, map, offset, options, &arena, &targets) &&
              tmxi_match(layer, &edits->ours, &(tmxi_table){0}, &targets, matched);
    for (size_t i = 0; ok && i < targets.count; i++) {
        const tmxi_target_object *target = &targets.items[i];
        uint64_t copy =
            target->object == TMXI_UNMATCHED ? 0 : tmxi_table_get(&edits->places, target->object);
        ok = !copy || tmxi_table_set(&geometry->records, target->collider, first + copy);
    }
    if (ok) {
        warn_of_unmatched(edits, map, layer, matched);
    }
    free(matched);
    free(targets.items);
    tmxi_arena_free(&arena);
    return ok;
}

void tmxi_edits_free(tmxi_edits *edits) {
    free(edits->objects.items);
    tmxi_table_free(&edits->places);
    tmxi_dictionary_free(&edits->ours);
    tmxi_arena_free(&edits->arena);
    *edits = (tmxi_edits){0};
}
