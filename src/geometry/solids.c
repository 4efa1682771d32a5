#include "geometry/solids.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "geometry/joining.h"
#include "geometry/polygon/contact.h"
#include "geometry/separate.h"

/* `repeats` is the number of earlier buildings that would have the same id. */
static const char *make_id(tmxi_arena *arena, const tmxi_building *building, bool is_object,
                           uint64_t repeats) {
    char id[4 * TMXI_NUMBER_SIZE] = "object:";
    size_t size = strlen(id);
    if (is_object) {
        size += tmxi_integer_write(id + size, building->object_id);
    } else {
        size = tmxi_integer_write(id, building->first_x);
        id[size++] = ',';
        size += tmxi_integer_write(id + size, building->bounds.y);
    }
    if (repeats) {
        id[size++] = '#';
        size += tmxi_integer_write(id + size, (int64_t)repeats + 1);
    }
    return tmxi_arena_bytes(arena, id, size);
}

/* What follows `prefix` and a whole number, or NULL. `text` may be NULL. */
static const char *after_number(const char *text, const char *prefix) {
    if (!text || !tmxi_starts_with(text, prefix)) {
        return NULL;
    }
    text += strlen(prefix);
    text += *text == '-';
    return tmxi_is_digit(*text) ? text + strspn(text, "0123456789") : NULL;
}

bool tmxi_is_building_id(const char *text) {
    const char *rest =
        *text == 'o' ? after_number(text, "object:") : after_number(after_number(text, ""), ",");
    rest = rest && *rest ? after_number(rest, "#") : rest;
    return rest && !*rest;
}

static bool is_named_by_object(const tmxi_cell_layer *layer) {
    return layer->holds_objects && !layer->is_off_grid;
}

/* The value of each sorted pair is a layer and an index in that, side by side. */
static bool name_buildings(tmxi_solids *solids, const tmxi_pair *order) {
    tmxi_table object_ids = {0};
    uint64_t repeats = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < solids->building_count; i++) {
        tmxi_building_entry *entry = &solids->buildings[i];
        entry->layer = (uint32_t)(order[i].value >> 32);
        entry->index = (uint32_t)order[i].value;
        tmxi_cell_layer *layer = &solids->layers.items[entry->layer];
        const tmxi_building *building = &layer->buildings.items[entry->index];
        layer->building_numbers[entry->index] = (uint32_t)i;
        repeats = i && order[i - 1].key == order[i].key ? repeats + 1 : 0;
        if (is_named_by_object(layer)) {
            uint64_t *count = tmxi_table_slot(&object_ids, (uint64_t)building->object_id);
            ok = count != NULL;
            repeats = ok ? (*count)++ : 0;
        }
        solids->cell_count += building->cell_count;
        ok = ok &&
             (entry->id = make_id(&solids->arena, building, is_named_by_object(layer), repeats));
    }
    tmxi_table_free(&object_ids);
    return ok;
}

static bool number_buildings(tmxi_solids *solids) {
    for (size_t i = 0; i < solids->layers.count; i++) {
        tmxi_cell_layer *layer = &solids->layers.items[i];
        if (!(layer->building_numbers = tmxi_allocate(layer->buildings.count, sizeof(uint32_t)))) {
            return false;
        }
        solids->building_count += layer->buildings.count;
    }
    solids->buildings = tmxi_allocate(solids->building_count, sizeof *solids->buildings);
    tmxi_pair *order = tmxi_allocate(solids->building_count, sizeof *order);
    for (size_t i = 0, next = 0; order && i < solids->layers.count; i++) {
        const tmxi_cell_layer *layer = &solids->layers.items[i];
        for (size_t index = 0; index < layer->buildings.count; index++) {
            const tmxi_building *building = &layer->buildings.items[index];
            uint64_t key = tmxi_cell_key(building->first_x, building->bounds.y);
            order[next++] = (tmxi_pair){is_named_by_object(layer) ? UINT64_MAX : key,
                                        (uint64_t)i << 32 | index};
        }
    }
    bool ok = solids->buildings && order && tmxi_sort(order, solids->building_count, UINT64_MAX) &&
              name_buildings(solids, order);
    free(order);
    return ok;
}

bool tmxi_solids_label(tmxi_solids *solids, bool diagonal, const char *file, tmxc_error *error) {
    tmxi_joining joining = {
        .layers = &solids->layers, .lattice = &solids->layout.lattice, .by_corners = diagonal};
    bool ok = tmxi_spread_separate_cells(&solids->layers) && tmxi_joining_find(&joining);
    for (size_t i = 0; ok && i < solids->layers.count; i++) {
        ok = tmxi_cell_layer_label(&solids->layers.items[i], joining.lattice, diagonal);
    }
    ok = (ok && tmxi_joining_apply(&joining) && number_buildings(solids)) || tmxi_no_memory(error);
    tmxi_joining_free(&joining);
    return ok &&
           (joining.work <= TMXI_MAX_WORK ||
            TMXI_FAIL_ABOUT(error, TMXI_ABOUT(TMXI_OVER_LIMIT, .file = file, .setting = "join"),
                            "so many objects overlap that joining them is over the limit of "
                            "%d comparisons; join fewer, or split the map",
                            TMXI_MAX_WORK));
}

bool tmxi_solids_of_grid(const tmxc_grid *grid, bool diagonal, tmxi_solids *solids) {
    solids->layout = (tmxi_layout){
        .orientation = "orthogonal",
        .width = grid->width,
        .height = grid->height,
        .tile_width = grid->tile_width,
        .tile_height = grid->tile_height,
        .lattice = {.kind = TMXI_UPRIGHT, .plane = tmxi_scale(grid->tile_width, grid->tile_height)},
        .bottom = (double)grid->height * grid->tile_height};
    solids->source = "a grid";
    tmxi_cell_layer *layer = tmxi_cell_layer_at(&solids->layers, (tmxi_point){0, 0}, false);
    tmxi_material plain = {.data = tmxi_default_material(), .signature = ""};
    bool ok = layer && TMXI_PUSH(solids->materials, plain) &&
              TMXI_PUSH(solids->classes, (tmxi_collision_class){.blocks = true});
    for (int32_t y = 0; ok && grid->width && y < grid->height; y++) {
        ok = tmxi_grid_paint_row(&layer->grid, y, grid->cells + (size_t)y * grid->stride,
                                 grid->width);
    }
    return ok && tmxi_cell_layer_label(layer, &solids->layout.lattice, diagonal) &&
           number_buildings(solids);
}

void tmxi_solids_free(tmxi_solids *solids) {
    tmxi_cell_layers_free(&solids->layers);
    free(solids->materials.items);
    free(solids->classes.items);
    free(solids->buildings);
    free(solids->records.items);
    tmxi_arena_free(&solids->arena);
}

size_t tmxi_building_of_cell(const tmxi_solids *solids, tmxi_cell cell) {
    size_t first = solids->building_count;
    for (size_t i = 0; i < solids->layers.count; i++) {
        const tmxi_cell_layer *layer = &solids->layers.items[i];
        const tmxi_run *run = tmxi_run_at(&layer->cells, cell.x, cell.y);
        if (run && layer->building_numbers[run->building] < first) {
            first = layer->building_numbers[run->building];
        }
    }
    return first;
}

tmxc_material tmxi_default_material(void) {
    static const tmxc_property none[1];
    return (tmxc_material){.name = TMXI_DEFAULT_MATERIAL,
                           .friction = -1,
                           .restitution = -1,
                           .density = -1,
                           .category = 1,
                           .mask = UINT64_MAX,
                           .properties = none};
}

bool tmxi_material_is_default(const tmxc_material *material) {
    return !material->property_count && tmxi_same(material->name, TMXI_DEFAULT_MATERIAL);
}
