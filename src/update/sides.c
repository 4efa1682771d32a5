#include "update/sides.h"

#include <stdlib.h>

#include "base/text.h"
#include "update/generated.h"
#include "update/references.h"
#include "update/splice.h"

static int by_start(const void *one, const void *other) {
    size_t starts[] = {((const tmxi_part *)one)->span.start,
                       ((const tmxi_part *)other)->span.start};
    return (starts[0] > starts[1]) - (starts[0] < starts[1]);
}

static bool add_counter(const tmxi_map *map, tmxi_part counter, const char *name,
                        tmxi_parts *parts) {
    bool exists =
        tmxi_source_is_json(&map->source)
            ? counter.span.end != 0
            : tmxi_find_attribute(map->source.bytes.data, map->span.start, name, &counter.span);
    return !exists || TMXI_PUSH(*parts, counter);
}

static bool list_parts(const tmxi_map *map, tmxi_parts *parts) {
    tmxi_part layer_ids = {.kind = TMXI_NEXT_LAYER_ID, .span = map->json_next_layer_id};
    tmxi_part object_ids = {.kind = TMXI_NEXT_OBJECT_ID, .span = map->json_next_object_id};
    bool ok = add_counter(map, layer_ids, "nextlayerid", parts) &&
              add_counter(map, object_ids, "nextobjectid", parts);
    size_t end = 0; /* Hand-written JSON can put a layer inside an object layer. */
    for (const tmxi_layer *layer = map->first_layer; ok && layer; layer = layer->next) {
        if (layer->is_generated && layer->span.start >= end) {
            end = layer->span.end;
            ok = TMXI_PUSH(
                *parts, (tmxi_part){.kind = TMXI_LAYER_PART, .span = layer->span, .layer = layer});
        }
    }
    if (parts->count > 1) {
        qsort(parts->items, parts->count, sizeof *parts->items, by_start);
    }
    return ok;
}

bool tmxi_sides_survey(tmxi_sides *sides, tmxc_error *error) {
    bool ok = true;
    for (tmxi_side side = 0; ok && side < TMXI_SIDE_COUNT; side++) {
        const tmxi_map *map = sides->maps[side];
        ok = !map || (tmxi_generated_check_count(map, error) &&
                      tmxi_find_references(map, NULL, &sides->referred[side], error) &&
                      (list_parts(map, &sides->parts[side]) || tmxi_no_memory(error)));
    }
    return ok;
}

void tmxi_sides_free(tmxi_sides *sides) {
    for (tmxi_side side = 0; side < TMXI_SIDE_COUNT; side++) {
        free(sides->parts[side].items);
        tmxi_table_free(&sides->referred[side]);
    }
}

static const char *made_as(const tmxi_layer *layer) {
    const char *name = tmxi_generated_made_as(layer);
    return name ? name : "";
}

/* A layer may be renamed on one side. If each side made it, it may have two ids; and two that were
 * made under different names may have one. */
const tmxi_layer *tmxi_counterpart(const tmxi_sides *sides, tmxi_side side,
                                   const tmxi_layer *layer) {
    const tmxi_layer *found = NULL;
    int best = 0;
    for (size_t i = 0; i < sides->parts[side].count; i++) {
        const tmxi_layer *other = sides->parts[side].items[i].layer;
        if (other && tmxi_same(made_as(other), made_as(layer))) {
            int likeness = 2 * (other->id == layer->id) + tmxi_same(other->name, layer->name);
            found = likeness > best ? other : found;
            best = likeness > best ? likeness : best;
        }
    }
    return found;
}
