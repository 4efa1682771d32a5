#include "update/shared_ids.h"

#include "update/ownership.h"
#include "update/references.h"

enum { MAX_WARNINGS = 20 };

static void warn(const tmxi_map *map, const tmxi_layer *layer, const tmxi_object *object,
                 bool is_generated) {
    tmxi_warn(
        &map->reporter, TMXI_ABOUT(TMXI_SHARED_ID, .layer = layer->name, .object = object->id),
        "two objects have the id %d, one of them on layer \"%.200s\"; %s check the properties "
        "that refer to it",
        object->id, layer->name,
        is_generated ? "that one gets a new id, so"
                     : "to give it a new one, cut and paste it in Tiled, and");
}

bool tmxi_warn_of_shared_ids(const tmxi_map *map, tmxc_error *error) {
    tmxi_table referred = {0};
    tmxi_table holders = {0}; /* How many have each id, apart for generated objects and others. */
    size_t warnings = 0;
    bool ok = tmxi_find_references(map, NULL, &referred, error);
    for (const tmxi_layer *layer = map->first_layer; ok && layer; layer = layer->next) {
        for (size_t i = 0; ok && i < layer->objects.count; i++) {
            const tmxi_object *object = &layer->objects.items[i];
            uint64_t id = (uint64_t)object->id;
            bool is_generated = layer->is_generated && tmxi_building_of(object);
            uint64_t *count = tmxi_table_slot(&holders, 2 * id + is_generated);
            ok = count || tmxi_no_memory(error);
            if (ok && ++*count == 2 && id && (!is_generated || tmxi_table_get(&referred, id)) &&
                ++warnings <= MAX_WARNINGS) {
                warn(map, layer, object, is_generated);
            }
        }
    }
    if (ok && warnings > MAX_WARNINGS) {
        tmxi_warn(&map->reporter, TMXI_ABOUT(TMXI_SHARED_ID), "the same goes for %zu more",
                  warnings - MAX_WARNINGS);
    }
    tmxi_table_free(&referred);
    tmxi_table_free(&holders);
    return ok;
}
