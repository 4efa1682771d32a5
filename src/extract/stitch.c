/* Each map's cell layers move to the world's grid, and lie over those of earlier maps as a tile
 * layer lies over lower ones. A map with other cells than the world's is turned into shapes. */
#include "extract/stitch.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "extract/limits.h"
#include "extract/steps.h"
#include "extract/world_grid.h"
#include "geometry/overlay.h"

/* The maps that wait to be laid over one of the world's cell layers. */
typedef struct {
    tmxi_grid grid;
    size_t first_shape; /* Theirs are the last of the cell layer. */
} waiting_layer;

typedef struct {
    const tmxi_map *world;
    tmxi_solids *solids;
    tmxc_error *error;
    tmxi_material_index materials;
    TMXI_ARRAY(waiting_layer) waiting; /* One for each cell layer. */
    tmxi_cell_layer off_grid, objects;
} stitcher;

/* One map on its way into the world. */
typedef struct {
    const tmxi_part *part;
    const tmxi_lattice *lattice; /* Its own. */
    tmxi_point place;
    tmxi_grid_fit fit;
    uint32_t *materials; /* For each of its own, the world's. */
    tmxi_bounds cells;   /* Around those that it has in the world. */
    uint32_t storey;     /* Above that of each earlier map that it overlaps. */
} arrival;

/* ---- The grid ---- */

/* Counts a key. Gives whether no other has come so often. False too if memory is out. */
static bool takes_lead(tmxi_table *counts, uint64_t key, uint64_t *most, bool *ok) {
    uint64_t *count = tmxi_table_slot(counts, key);
    *ok &= count != NULL;
    bool leads = count && ++*count > *most;
    *most += leads;
    return leads;
}

bool tmxi_stitched_layout(const tmxi_part *parts, size_t count, tmxi_layout *layout,
                          tmxc_error *error) {
    tmxi_table kinds = {0};
    uint64_t most = 0;
    bool has_memory = true;
    bool ok = true;
    for (size_t i = 0; ok && has_memory && i < count; i++) {
        tmxi_layout own;
        ok = tmxi_layout_of(parts[i].map, &own, error);
        if (ok && takes_lead(&kinds, tmxi_cell_kind(&own), &most, &has_memory) &&
            (!i || tmxi_cell_kind(&own) != tmxi_cell_kind(layout))) {
            *layout = tmxi_world_layout(&own, (tmxi_point){parts[i].place.x, parts[i].place.y});
        }
    }
    tmxi_table_free(&kinds);
    return ok && (has_memory || tmxi_no_memory(error));
}

/* Hints at the maps that are not on the grid that most of them share. */
static bool hint_at_strays(const stitcher *state, const arrival *maps, size_t count) {
    tmxi_table grids = {0};
    uint64_t most = 0;
    const arrival *usual = maps;
    bool ok = true;
    for (const arrival *map = maps; map < maps + count; map++) {
        uint64_t key = tmxi_hash(tmxi_hash(1, tmxi_number_key(map->fit.rest.x)),
                                 tmxi_number_key(map->fit.rest.y));
        if (map->fit.has_same_cells && takes_lead(&grids, key, &most, &ok) &&
            (most == 1 || !tmxi_same_point(usual->fit.rest, map->fit.rest))) {
            usual = map;
        }
    }
    tmxi_table_free(&grids);
    for (const arrival *map = maps; ok && map < maps + count; map++) {
        const tmxi_layout *own = &map->part->solids->layout;
        const tmxi_layout *world = &state->solids->layout;
        tmxi_point apart = tmxi_quantize_point(tmxi_minus(map->fit.rest, usual->fit.rest));
        char x[TMXI_NUMBER_SIZE] = "";
        char y[TMXI_NUMBER_SIZE] = "";
        if (!map->fit.has_same_cells) {
            tmxi_hint(&state->world->reporter, TMXI_ABOUT(TMXI_OFF_GRID),
                      "the cells of %.500s (%s, %dx%d) differ from those of %.500s (%s, %dx%d), so "
                      "its shapes are placed but join no other map's; give both the same grid",
                      map->part->place.file, own->orientation, own->tile_width, own->tile_height,
                      usual->part->place.file, world->orientation, world->tile_width,
                      world->tile_height);
        } else if (apart.x != 0 || apart.y != 0) {
            tmxi_hint(&state->world->reporter, TMXI_ABOUT(TMXI_OFF_GRID),
                      "%.500s lies %.*s,%.*s pixels off the grid of %.500s, so their shapes are "
                      "placed but do not join; move it onto that grid",
                      map->part->place.file, (int)tmxi_number_write(x, apart.x), x,
                      (int)tmxi_number_write(y, apart.y), y, usual->part->place.file);
        }
    }
    return ok || tmxi_no_memory(state->error);
}

/* ---- Cells ---- */

/* For a cell that is known to be within bounds. */
static tmxi_cell moved_cell(const stitcher *state, const arrival *map, tmxi_cell cell) {
    tmxi_grid_fit_cell(&state->solids->layout.lattice, map->lattice, &map->fit, &cell);
    return cell;
}

/* Sets the map's `cells`. It fails if they are too far from the world's origin. */
static bool measure(const stitcher *state, arrival *map) {
    const tmxi_cell_layers *layers = &map->part->solids->layers;
    bool ok = true;
    map->cells = TMXI_NO_BOUNDS;
    for (size_t layer = 0; map->fit.has_same_cells && layer < layers->count; layer++) {
        const tmxi_grid *grid = &layers->items[layer].grid;
        for (size_t i = 0; ok && i < 2 * grid->words.count; i++) {
            const tmxi_word *word = &grid->words.items[i / 2];
            unsigned bit = i % 2 ? tmxi_highest_bit(word->bits) : tmxi_lowest_bit(word->bits);
            tmxi_cell cell = {tmxi_key_x(word->key + bit), tmxi_key_y(word->key)};
            ok = tmxi_grid_fit_cell(&state->solids->layout.lattice, map->lattice, &map->fit, &cell);
            /* Where columns are shifted, those in between may end up a row higher or lower. */
            double slack = map->lattice->has_columns;
            tmxi_bounds_add(&map->cells, (tmxi_point){cell.x, cell.y - slack});
            tmxi_bounds_add(&map->cells, (tmxi_point){cell.x, cell.y + slack});
        }
    }
    return ok || TMXI_FAIL(state->error, TMXI_OVER_LIMIT, state->world->source.name,
                           "%.500s has cells that are %d or more from the world's origin, which is "
                           "the limit; move it closer",
                           map->part->place.file, TMXI_MAX_COORDINATE);
}

static bool move_word(const stitcher *state, const arrival *map, tmxi_word word, tmxi_grid *grid) {
    uint32_t tag = word.tag == TMXI_SHAPED ? word.tag : map->materials[word.tag];
    bool ok = true;
    for (uint64_t left = word.bits; ok && left;) {
        unsigned first = tmxi_lowest_bit(left);
        /* A row moves as a whole, unless columns are shifted. */
        uint64_t bits = map->lattice->has_columns ? 1 : left >> first;
        left &= ~(bits << first);
        tmxi_cell cell =
            moved_cell(state, map, (tmxi_cell){tmxi_key_x(word.key + first), tmxi_key_y(word.key)});
        uint64_t key = tmxi_cell_key(cell.x, cell.y);
        unsigned shift = key & 63;
        uint64_t spilt = shift ? bits >> (64 - shift) : 0;
        ok = tmxi_grid_add(grid, key - shift, bits << shift, tag) &&
             (!spilt || tmxi_grid_add(grid, key - shift + 64, spilt, tag));
    }
    return ok;
}

/* ---- Shapes ---- */

/* Gives the shapes from `first` on the world's materials and buildings, and moves their corners. */
static void move_shapes(const arrival *map, tmxi_shapes *shapes, size_t first, tmxi_point way,
                        size_t first_building) {
    for (size_t i = first; i < shapes->list.count; i++) {
        tmxi_shape *shape = &shapes->list.items[i];
        tmxi_corner *corners = tmxi_corners_of(shapes, shape);
        shape->material = map->materials[shape->material];
        shape->building += (uint32_t)first_building;
        for (size_t corner = 0; corner < shape->count; corner++) {
            corners[corner].at = tmxi_quantize_point(tmxi_plus(corners[corner].at, way));
            corners[corner].material = map->materials[corners[corner].material];
        }
    }
}

static bool add_cell_layer(stitcher *state, const arrival *map, const tmxi_cell_layer *from) {
    tmxi_cell_layers *layers = &state->solids->layers;
    tmxi_cell_layer *layer = tmxi_cell_layer_at(
        layers, tmxi_quantize_point(tmxi_plus(from->offset, map->fit.rest)), from->is_separate);
    if (!layer ||
        (state->waiting.count < layers->count && !TMXI_PUSH(state->waiting, (waiting_layer){0}))) {
        return false;
    }
    size_t first = layer->shapes.list.count;
    bool ok = tmxi_shapes_copy_all(&layer->shapes, &from->shapes);
    move_shapes(map, &layer->shapes, first, tmxi_minus(map->place, map->fit.rest), 0);
    for (size_t i = first; i < layer->shapes.list.count; i++) {
        tmxi_rect *cells = &layer->shapes.list.items[i].cells;
        tmxi_cell cell = moved_cell(state, map, (tmxi_cell){cells->x, cells->y});
        *cells = (tmxi_rect){cell.x, cell.y, 1, 1};
    }
    for (size_t i = 0; ok && i < from->grid.words.count; i++) {
        ok = move_word(state, map, from->grid.words.items[i],
                       &state->waiting.items[layer - layers->items].grid);
    }
    return ok;
}

/* Adds the buildings of a layer that has only shapes. */
static bool add_buildings(const stitcher *state, const arrival *map, const tmxi_cell_layer *from,
                          tmxi_cell_layer *to) {
    size_t first = to->shapes.list.count;
    size_t first_building = to->buildings.count;
    if (!tmxi_shapes_copy_all(&to->shapes, &from->shapes) ||
        !TMXI_RESERVE(to->buildings, from->buildings.count)) {
        return false;
    }
    move_shapes(map, &to->shapes, first, tmxi_plus(map->place, from->offset), first_building);
    for (size_t i = 0; i < from->buildings.count; i++) {
        tmxi_building *building = &to->buildings.items[to->buildings.count++];
        *building = from->buildings.items[i];
        building->bounds = (tmxi_rect){0};
        building->cell_count = 0;
    }
    for (size_t i = first; i < to->shapes.list.count; i++) {
        tmxi_shape *shape = &to->shapes.list.items[i];
        tmxi_building *building = &to->buildings.items[shape->building];
        shape->cells = (tmxi_rect){0};
        shape->is_in_cell = false;
        building->bounds =
            tmxi_rect_union(building->bounds, tmxi_shape_cell_bounds(&state->solids->layout.lattice,
                                                                     &to->shapes, shape));
        building->first_x = building->bounds.x;
    }
    return true;
}

/* Finds the buildings of a layer on its own lattice, and makes a shape of each run of cells. */
static bool turn_into_shapes(tmxi_cell_layer *layer, const tmxi_lattice *lattice, bool diagonal) {
    bool ok = tmxi_cell_layer_label(layer, lattice, diagonal);
    for (size_t i = 0; ok && i < layer->whole.count; i++) {
        const tmxi_run *run = &layer->whole.items[i];
        tmxi_shape model = {
            .kind = TMXI_CONVEX, .building = run->building, .material = run->material};
        tmxi_point corners[TMXI_MOST_CELL_CORNERS];
        ok = tmxi_lattice_is_shifted(lattice)
                 ? tmxi_shapes_add_points(
                       &layer->shapes, model, corners,
                       tmxi_lattice_outline(lattice, (tmxi_cell){run->start, run->y}, corners))
                 : tmxi_shapes_add_squares(
                       &layer->shapes, model, &lattice->plane,
                       (tmxi_rect){run->start, run->y, run->end - run->start, 1});
    }
    return ok;
}

/* ---- The whole ---- */

static bool arrive(stitcher *state, const tmxi_part *part, arrival *map) {
    tmxi_solids *own = part->solids;
    *map = (arrival){.part = part,
                     .lattice = &own->layout.lattice,
                     .place = {part->place.x, part->place.y},
                     .materials = tmxi_allocate(own->materials.count, sizeof(uint32_t))};
    map->fit = tmxi_grid_fit_of(&state->solids->layout, &own->layout, map->place);
    tmxi_arena_adopt(&state->solids->arena, &own->arena);
    bool ok = map->materials || tmxi_no_memory(state->error);
    for (size_t i = 0; ok && i < own->materials.count; i++) {
        ok = tmxi_material_adopt(&state->materials, state->world, own, i, state->solids,
                                 &map->materials[i], state->error);
    }
    return ok && measure(state, map);
}

static bool add_shapes_only(stitcher *state, const arrival *map, bool diagonal) {
    const tmxi_cell_layers *layers = &map->part->solids->layers;
    bool ok = true;
    for (tmxi_cell_layer *layer = layers->items; ok && layer < layers->items + layers->count;
         layer++) {
        if (layer->holds_objects) {
            ok = add_buildings(state, map, layer, &state->objects);
        } else if (!map->fit.has_same_cells) {
            ok = turn_into_shapes(layer, map->lattice, diagonal) &&
                 add_buildings(state, map, layer, &state->off_grid);
        }
    }
    return ok;
}

static bool lay_waiting(stitcher *state) {
    bool ok = true;
    for (size_t i = 0; ok && i < state->waiting.count; i++) {
        waiting_layer *waiting = &state->waiting.items[i];
        tmxi_cell_layer *layer = &state->solids->layers.items[i];
        ok = !waiting->grid.words.count ||
             tmxi_cell_layer_overlay(layer, &waiting->grid, waiting->first_shape,
                                     state->solids->classes.items);
        waiting->first_shape = layer->shapes.list.count;
    }
    return ok;
}

/* Laying one grid over another goes through all that lies beneath. So the maps of a storey, which
 * do not overlap, are laid together: in most worlds, that is all of them. */
static bool add_cells(stitcher *state, arrival *maps, size_t count) {
    uint32_t top = 0;
    for (arrival *map = maps; map < maps + count; map++) {
        for (const arrival *lower = maps; lower < map; lower++) {
            if (lower->storey >= map->storey && tmxi_bounds_meet(lower->cells, map->cells)) {
                map->storey = lower->storey + 1;
            }
        }
        top = map->storey > top ? map->storey : top;
    }
    bool ok = true;
    for (uint32_t storey = 0; ok && storey <= top; storey++) {
        for (const arrival *map = maps; map < maps + count; map++) {
            tmxi_cell_layers *layers = &map->part->solids->layers;
            for (size_t i = 0; map->storey == storey && i < layers->count; i++) {
                ok = ok && (layers->items[i].holds_objects || !map->fit.has_same_cells ||
                            add_cell_layer(state, map, &layers->items[i]));
            }
            if (map->storey == storey) {
                tmxi_cell_layers_free(layers);
            }
        }
        ok = ok && lay_waiting(state);
    }
    for (size_t i = 0; ok && i < state->solids->layers.count; i++) {
        ok = tmxi_cell_layer_normalize(&state->solids->layers.items[i],
                                       state->solids->classes.items);
    }
    return ok;
}

/* Lists the maps in the solids, which outlive them. */
static bool describe(const tmxi_part *parts, size_t count, tmxi_solids *solids) {
    tmxi_buffer words = {0};
    tmxi_put_format(&words, "%zu map%s", count, tmxi_plural(count));
    tmxc_placed_map *maps = tmxi_arena_allocate(&solids->arena, count * sizeof *maps);
    bool ok = (solids->source = tmxi_arena_take(&solids->arena, &words)) && maps;
    for (size_t i = 0; ok && i < count; i++) {
        maps[i] = parts[i].place;
        ok = (maps[i].file = tmxi_arena_text(&solids->arena, maps[i].file)) != NULL;
    }
    solids->maps = maps;
    solids->map_count = count;
    return ok;
}

/* The buildings point to them already, and the world has their memory. */
static bool add_records(const tmxi_part *parts, size_t count, tmxi_solids *solids) {
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        for (size_t at = 0; ok && at < parts[i].solids->records.count; at++) {
            tmxi_record *record = parts[i].solids->records.items[at];
            record->data.map = solids->maps[i].file;
            record->data.x += parts[i].place.x;
            record->data.y += parts[i].place.y;
            ok = tmxi_records_add(&solids->records, record);
        }
    }
    return ok;
}

bool tmxi_stitch(const tmxi_map *world, const tmxi_options *options, const tmxi_part *parts,
                 size_t count, tmxi_solids *solids, tmxc_error *error) {
    stitcher state = {.world = world,
                      .solids = solids,
                      .error = error,
                      .off_grid = {.holds_objects = true, .is_off_grid = true},
                      .objects = {.holds_objects = true}};
    arrival *maps = tmxi_allocate(count, sizeof *maps);
    bool ok = maps || tmxi_no_memory(error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = arrive(&state, &parts[i], &maps[i]) &&
             (add_shapes_only(&state, &maps[i], options->connectivity == TMXI_BY_CORNERS_TOO) ||
              tmxi_no_memory(error));
    }
    ok = ok && hint_at_strays(&state, maps, count) &&
         ((add_cells(&state, maps, count) && describe(parts, count, solids) &&
           add_records(parts, count, solids) && TMXI_RESERVE(solids->layers, 2)) ||
          tmxi_no_memory(error));
    if (ok) {
        solids->layers.items[solids->layers.count++] = state.off_grid;
        solids->layers.items[solids->layers.count++] = state.objects;
    } else {
        tmxi_cell_layer_free(&state.off_grid);
        tmxi_cell_layer_free(&state.objects);
    }
    for (size_t i = 0; i < state.waiting.count; i++) {
        tmxi_grid_free(&state.waiting.items[i].grid);
    }
    for (size_t i = 0; maps && i < count; i++) {
        free(maps[i].materials);
    }
    free(maps);
    free(state.waiting.items);
    tmxi_material_index_free(&state.materials);
    return ok && tmxi_check_runs(world, options, solids, error);
}
