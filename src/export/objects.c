#include "export/objects.h"

/* An array of records beside a list. It is made when it gets its first. */
typedef struct {
    const tmxc_object **items;
    size_t count, next;
} column;

/* Fills the next place of a column, with a copy in the file's units. `record` may be NULL. */
static bool add_next(tmxi_colliders *colliders, column *list, const tmxi_record *record) {
    size_t index = list->next++;
    if (!record) {
        return true;
    }
    if (!list->items) {
        list->items = tmxi_arena_allocate(&colliders->objects, list->count * sizeof(void *));
    }
    tmxi_record *copy = tmxi_arena_allocate(&colliders->objects, sizeof *copy);
    if (!list->items || !copy) {
        return false;
    }
    tmxc_point place = tmxi_in_metres(colliders, (tmxi_point){record->data.x, record->data.y});
    *copy = *record;
    copy->data.x = place.x;
    copy->data.y = place.y;
    list->items[index] = &copy->data;
    return true;
}

/* A building that is just one shape shares its record, unless it has its own. */
static bool add_building(const tmxi_geometry *geometry, tmxi_colliders *colliders, size_t number,
                         column *buildings, column shapes[TMXI_KINDS]) {
    const tmxi_solids *solids = geometry->solids;
    const tmxi_record *of_shape = NULL;
    size_t count = 0;
    bool ok = true;
    for (tmxi_collider_kind kind = 0; kind < TMXI_KINDS; kind++) {
        for (size_t i = tmxi_first_collider(geometry, number, kind);
             ok && i < tmxi_first_collider(geometry, number, kind + 1); i++, count++) {
            uint64_t place = tmxi_table_get(
                &geometry->records,
                tmxi_collider_key(solids->buildings[number].layer, geometry->order[i]));
            of_shape = place ? solids->records.items[place - 1] : NULL;
            ok = add_next(colliders, &shapes[kind], of_shape);
        }
    }
    const tmxi_record *own = tmxi_building_at(solids, number)->record;
    return ok && add_next(colliders, buildings, own || count != 1 ? own : of_shape);
}

bool tmxi_colliders_add_objects(const tmxi_geometry *geometry, tmxi_colliders *colliders) {
    const tmxi_records *records = &geometry->solids->records;
    tmxc_colliders *file = &colliders->public_data;
    column buildings = {.count = file->building_count};
    column shapes[TMXI_KINDS] = {[TMXI_BOXES].count = file->box_count,
                                 [TMXI_POLYGONS].count = file->polygon_count,
                                 [TMXI_CIRCLES].count = file->circle_count,
                                 [TMXI_CHAINS].count = file->chain_count};
    column points = {.count = records->count};
    bool ok = true;
    for (size_t i = 0; ok && i < file->building_count; i++) {
        ok = add_building(geometry, colliders, i, &buildings, shapes);
    }
    for (size_t i = 0; ok && i < records->count; i++) {
        ok = !records->items[i]->is_point || add_next(colliders, &points, records->items[i]);
    }
    file->has_object_data = true;
    file->building_objects = buildings.items;
    file->box_objects = shapes[TMXI_BOXES].items;
    file->polygon_objects = shapes[TMXI_POLYGONS].items;
    file->circle_objects = shapes[TMXI_CIRCLES].items;
    file->chain_objects = shapes[TMXI_CHAINS].items;
    file->points = points.items;
    file->point_count = points.next;
    return ok;
}
