#include "output/colliders.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"

static tmxc_rect public_rect(tmxi_rect rect) {
    return (tmxc_rect){rect.x, rect.y, rect.width, rect.height};
}

tmxi_area tmxi_box_area(const tmxc_colliders *colliders, const tmxc_building *building,
                        tmxc_rect cells) {
    double width = colliders->tile_width;
    double height = colliders->tile_height;
    return (tmxi_area){cells.x * width + building->offset_x, cells.y * height + building->offset_y,
                       cells.width * width, cells.height * height};
}

static tmxc_box make_box(const tmxc_colliders *colliders, const tmxc_building *building,
                         tmxc_rect cells) {
    tmxi_area area = tmxi_box_area(colliders, building, cells);
    double x = area.x + area.width / 2;
    double y = area.y + area.height / 2;
    if (colliders->y_up) {
        y = (colliders->infinite ? 0 : (double)colliders->height * colliders->tile_height) - y;
    }
    double scale = colliders->pixels_per_meter;
    return (tmxc_box){tmxi_number_tidy(x) / scale,
                      tmxi_number_tidy(y) / scale,
                      area.width / 2 / scale,
                      area.height / 2 / scale,
                      cells,
                      0};
}

static const char *make_id(tmxi_arena *arena, const tmxi_building *building, size_t namesakes) {
    char id[3 * TMXI_NUMBER_SIZE];
    size_t size = tmxi_integer_write(id, building->first_x);
    id[size++] = ',';
    size += tmxi_integer_write(id + size, building->bounds.y);
    if (namesakes) {
        id[size++] = '#';
        size += tmxi_integer_write(id + size, (int64_t)namesakes + 1);
    }
    return tmxi_arena_bytes(arena, id, size);
}

/* Puts the buildings of all sheets into one order. `places` receives each one's index in it, sheet
 * after sheet. */
static bool place_buildings(tmxi_colliders *colliders, uint32_t *places) {
    const tmxi_sheets *sheets = &colliders->sheets;
    size_t count = colliders->shown.building_count;
    tmxi_pair *order = tmxi_allocate(count, sizeof *order);
    size_t next = 0;
    for (size_t s = 0; order && s < sheets->count; s++) {
        for (size_t i = 0; i < sheets->items[s].buildings.count; i++, next++) {
            const tmxi_building *building = &sheets->items[s].buildings.items[i];
            order[next] = (tmxi_pair){tmxi_cell_key(building->first_x, building->bounds.y), next};
        }
    }
    bool ok = order && tmxi_sort(order, count, UINT64_MAX);
    for (size_t i = 0; ok && i < count; i++) {
        places[order[i].value] = (uint32_t)i;
    }
    next = 0;
    for (size_t s = 0; ok && s < sheets->count; s++) {
        const tmxi_sheet *sheet = &sheets->items[s];
        for (size_t i = 0; ok && i < sheet->buildings.count; i++) {
            const tmxi_building *building = &sheet->buildings.items[i];
            size_t place = places[next++];
            size_t first = place;
            while (first && order[first - 1].key == order[place].key) {
                first--;
            }
            colliders->buildings[place] =
                (tmxc_building){.id = make_id(&colliders->arena, building, place - first),
                                .cell_count = building->cell_count,
                                .bounds = public_rect(building->bounds),
                                .offset_x = sheet->offset_x,
                                .offset_y = sheet->offset_y};
            colliders->shown.cell_count += building->cell_count;
            ok = colliders->buildings[place].id != NULL;
        }
    }
    free(order);
    return ok;
}

static void renumber(tmxi_colliders *colliders, const uint32_t *places) {
    for (size_t s = 0; s < colliders->sheets.count; s++) {
        tmxi_sheet *sheet = &colliders->sheets.items[s];
        for (size_t i = 0; i < sheet->runs.count; i++) {
            sheet->runs.items[i].building = places[sheet->runs.items[i].building];
        }
        for (size_t i = 0; i < sheet->boxes.count; i++) {
            sheet->boxes.items[i].building = places[sheet->boxes.items[i].building];
            colliders->buildings[sheet->boxes.items[i].building].box_count++;
        }
        places += sheet->buildings.count;
    }
}

static void place_boxes(tmxi_colliders *colliders) {
    tmxc_box *next = colliders->boxes;
    for (size_t i = 0; i < colliders->shown.building_count; i++) {
        colliders->buildings[i].boxes = next;
        next += colliders->buildings[i].box_count;
        colliders->buildings[i].box_count = 0;
    }
    for (size_t s = 0; s < colliders->sheets.count; s++) {
        tmxi_sheet *sheet = &colliders->sheets.items[s];
        for (size_t i = 0; i < sheet->boxes.count; i++) {
            tmxc_building *building = &colliders->buildings[sheet->boxes.items[i].building];
            size_t place = (size_t)(building->boxes - colliders->boxes) + building->box_count++;
            colliders->boxes[place] =
                make_box(&colliders->shown, building, public_rect(sheet->boxes.items[i].cells));
        }
        free(sheet->boxes.items);
        free(sheet->buildings.items);
        sheet->boxes = (tmxi_boxes){0};
        sheet->buildings = (tmxi_buildings){0};
    }
}

static bool summarise(tmxi_colliders *colliders) {
    tmxc_colliders *shown = &colliders->shown;
    tmxi_buffer words = {0};
    tmxi_put_format(&words, "%" PRIu64 " cell%s, %zu building%s, %zu %s from %s", shown->cell_count,
                    tmxi_plural(shown->cell_count), shown->building_count,
                    tmxi_plural(shown->building_count), shown->box_count,
                    shown->box_count == 1 ? "box" : "boxes", shown->source);
    shown->summary = tmxi_arena_take(&colliders->arena, &words);
    return shown->summary != NULL;
}

bool tmxi_colliders_assemble(tmxi_colliders *colliders) {
    static const tmxc_material default_material = {"default"};
    tmxc_colliders *shown = &colliders->shown;
    for (size_t s = 0; s < colliders->sheets.count; s++) {
        shown->building_count += colliders->sheets.items[s].buildings.count;
        shown->box_count += colliders->sheets.items[s].boxes.count;
    }
    shown->materials = &default_material;
    shown->material_count = 1;
    shown->buildings = colliders->buildings =
        tmxi_allocate(shown->building_count, sizeof *shown->buildings);
    shown->boxes = colliders->boxes = tmxi_allocate(shown->box_count, sizeof *shown->boxes);
    uint32_t *places = tmxi_allocate(shown->building_count, sizeof *places);
    bool ok = shown->buildings && shown->boxes && places && place_buildings(colliders, places);
    if (ok) {
        renumber(colliders, places);
        place_boxes(colliders);
    }
    free(places);
    return ok && summarise(colliders);
}

void tmxi_colliders_free(tmxi_colliders *colliders) {
    if (colliders) {
        tmxi_sheets_free(&colliders->sheets);
        free(colliders->buildings);
        free(colliders->boxes);
        tmxi_arena_free(&colliders->arena);
        free(colliders);
    }
}
