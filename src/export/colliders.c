/* Puts the buildings of all cell layers into one order, and names them. */
#include "export/colliders.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"

typedef struct {
    const tmxi_cell_layer *cell_layer;
    const tmxi_building *building;
} found;

static const char *make_id(tmxi_arena *arena, found item, uint64_t namesakes) {
    char id[4 * TMXI_NUMBER_SIZE] = "object:";
    size_t size = strlen(id);
    if (item.cell_layer->holds_objects) {
        size += tmxi_integer_write(id + size, item.building->object_id);
    } else {
        size = tmxi_integer_write(id, item.building->first_x);
        id[size++] = ',';
        size += tmxi_integer_write(id + size, item.building->bounds.y);
    }
    if (namesakes) {
        id[size++] = '#';
        size += tmxi_integer_write(id + size, (int64_t)namesakes + 1);
    }
    return tmxi_arena_bytes(arena, id, size);
}

static bool name_buildings(tmxi_colliders *colliders, const found *all, const tmxi_pair *order) {
    tmxi_table object_ids = {0};
    uint64_t namesakes = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < colliders->shown.building_count; i++) {
        found item = all[order[i].value];
        namesakes = i && order[i - 1].key == order[i].key ? namesakes + 1 : 0;
        if (item.cell_layer->holds_objects) {
            uint64_t *count = tmxi_table_place(&object_ids, (uint64_t)item.building->object_id);
            ok = count != NULL;
            namesakes = ok ? (*count)++ : 0;
        }
        tmxi_rect bounds = item.building->bounds;
        colliders->buildings[i] =
            (tmxc_building){.id = make_id(&colliders->arena, item, namesakes),
                            .cell_count = item.building->cell_count,
                            .bounds = {bounds.x, bounds.y, bounds.width, bounds.height},
                            .offset_x = item.cell_layer->offset.x,
                            .offset_y = item.cell_layer->offset.y};
        colliders->shown.cell_count += item.building->cell_count;
        ok = ok && colliders->buildings[i].id;
    }
    tmxi_table_free(&object_ids);
    return ok;
}

/* `places` receives each building's index in the one order, cell layer after cell layer. */
static bool place_buildings(tmxi_colliders *colliders, uint32_t *places) {
    size_t count = colliders->shown.building_count;
    found *all = tmxi_allocate(count, sizeof *all);
    tmxi_pair *order = tmxi_allocate(count, sizeof *order);
    bool ok = all && order;
    for (size_t s = 0, next = 0; ok && s < colliders->cell_layers.count; s++) {
        const tmxi_cell_layer *cell_layer = &colliders->cell_layers.items[s];
        for (size_t i = 0; i < cell_layer->buildings.count; i++, next++) {
            const tmxi_building *building = &cell_layer->buildings.items[i];
            all[next] = (found){.cell_layer = cell_layer, .building = building};
            order[next] = (tmxi_pair){cell_layer->holds_objects
                                          ? UINT64_MAX
                                          : tmxi_cell_key(building->first_x, building->bounds.y),
                                      next};
        }
    }
    ok = ok && tmxi_sort(order, count, UINT64_MAX) && name_buildings(colliders, all, order);
    for (size_t i = 0; ok && i < count; i++) {
        places[order[i].value] = (uint32_t)i;
    }
    free(all);
    free(order);
    return ok;
}

static void renumber(tmxi_colliders *colliders, const uint32_t *places) {
    for (size_t s = 0; s < colliders->cell_layers.count; s++) {
        tmxi_cell_layer *cell_layer = &colliders->cell_layers.items[s];
        tmxi_layer_shapes *shapes = &colliders->shapes[s];
        for (size_t i = 0; i < cell_layer->cells.count; i++) {
            cell_layer->cells.items[i].building = places[cell_layer->cells.items[i].building];
        }
        for (size_t i = 0; i < shapes->boxes.count; i++) {
            shapes->boxes.items[i].building = places[shapes->boxes.items[i].building];
        }
        for (size_t i = 0; i < shapes->shapes.list.count; i++) {
            shapes->shapes.list.items[i].building = places[shapes->shapes.list.items[i].building];
        }
        places += cell_layer->buildings.count;
        tmxi_shapes_free(&cell_layer->shapes);
        free(cell_layer->buildings.items);
        cell_layer->buildings = (tmxi_buildings){0};
    }
}

void tmxi_put_shape_counts(tmxi_buffer *out, uint64_t boxes, uint64_t polygons, uint64_t circles,
                           uint64_t chains) {
    static const char *const names[][2] = {
        {"box", "boxes"}, {"polygon", "polygons"}, {"circle", "circles"}, {"chain", "chains"}};
    const uint64_t counts[] = {boxes, polygons, circles, chains};
    const char *before = "";
    for (size_t i = 0; i < TMXI_COUNT(counts); i++) {
        if (counts[i] || (!i && !polygons && !circles && !chains)) {
            tmxi_put_format(out, "%s%" PRIu64 " %s", before, counts[i], names[i][counts[i] != 1]);
            before = ", ";
        }
    }
}

static bool summarise(tmxi_colliders *colliders) {
    tmxc_colliders *shown = &colliders->shown;
    tmxi_buffer words = {0};
    tmxi_put_format(&words, "%" PRIu64 " cell%s, %zu building%s, ", shown->cell_count,
                    tmxi_plural(shown->cell_count), shown->building_count,
                    tmxi_plural(shown->building_count));
    tmxi_put_shape_counts(&words, shown->box_count, shown->polygon_count, shown->circle_count,
                          shown->chain_count);
    tmxi_put_format(&words, " from %s", shown->source);
    shown->summary = tmxi_arena_take(&colliders->arena, &words);
    return shown->summary != NULL;
}

bool tmxi_colliders_assemble(tmxi_colliders *colliders, const tmxi_materials *materials) {
    tmxc_colliders *shown = &colliders->shown;
    for (size_t s = 0; s < colliders->cell_layers.count; s++) {
        shown->building_count += colliders->cell_layers.items[s].buildings.count;
    }
    shown->buildings = colliders->buildings =
        tmxi_allocate(shown->building_count, sizeof *shown->buildings);
    uint32_t *places = tmxi_allocate(shown->building_count, sizeof *places);
    bool ok = shown->buildings && places && place_buildings(colliders, places);
    if (ok) {
        renumber(colliders, places);
    }
    free(places);
    return ok && tmxi_colliders_convert(colliders) &&
           tmxi_colliders_list_materials(colliders, materials) && summarise(colliders);
}

void tmxi_colliders_trim(tmxi_colliders *colliders) {
    for (size_t s = 0; colliders->shapes && s < colliders->cell_layers.count; s++) {
        tmxi_layer_shapes_free(&colliders->shapes[s]);
    }
    free(colliders->shapes);
    colliders->shapes = NULL;
}

void tmxi_colliders_free(tmxi_colliders *colliders) {
    if (colliders) {
        tmxi_colliders_trim(colliders);
        tmxi_cell_layers_free(&colliders->cell_layers);
        free(colliders->buildings);
        free(colliders->boxes);
        free(colliders->polygons);
        free(colliders->circles);
        free(colliders->chains);
        free(colliders->points);
        free(colliders->segments);
        tmxi_arena_free(&colliders->arena);
        free(colliders);
    }
}
