#include "extract/world_border.h"

#include <stdlib.h>

#include "base/compiler.h"
#include "geometry/polygon/contact.h"

typedef struct {
    const tmxi_part *part;
    TMXI_ARRAY(size_t) near; /* The parts that its border may reach. */
    const tmxi_part *parts;
    uint64_t work;
} opener;

static tmxi_point place_of(const tmxi_part *part) {
    return (tmxi_point){part->place.x, part->place.y};
}

static bool has_cell(const tmxi_layout *layout, tmxi_cell cell) {
    return cell.x >= 0 && cell.x < layout->width && cell.y >= 0 && cell.y < layout->height;
}

/* In the world's pixels: around a finite map and the thickest border, or else empty. */
static tmxi_bounds reach_of(const tmxi_part *part) {
    enum { MARGIN = 3 };
    const tmxi_layout *layout = &part->solids->layout;
    int32_t right = (int32_t)fmin(layout->width, TMXI_MAX_COORDINATE) + MARGIN;
    int32_t bottom = (int32_t)fmin(layout->height, TMXI_MAX_COORDINATE) + MARGIN;
    tmxi_bounds bounds = TMXI_NO_BOUNDS;
    for (int i = 0; !layout->infinite && i < 4; i++) {
        tmxi_cell corner = {i & 1 ? right : -MARGIN, i & 2 ? bottom : -MARGIN};
        tmxi_bounds_add(&bounds,
                        tmxi_plus(tmxi_lattice_centre(&layout->lattice, corner), place_of(part)));
    }
    return bounds;
}

static bool is_in_another_map(opener *state, tmxi_cell cell) {
    tmxi_point centre = tmxi_plus(tmxi_lattice_centre(&state->part->solids->layout.lattice, cell),
                                  place_of(state->part));
    bool found = false;
    for (size_t i = 0; !found && i < state->near.count; i++, state->work++) {
        const tmxi_part *other = &state->parts[state->near.items[i]];
        const tmxi_layout *layout = &other->solids->layout;
        found = has_cell(
            layout, tmxi_lattice_cell_at(&layout->lattice, tmxi_minus(centre, place_of(other))));
    }
    return found;
}

/* The cells of a finite map's grid that are outside the map are its border. */
static void open_grid(opener *state, tmxi_grid *grid) {
    const tmxi_layout *layout = &state->part->solids->layout;
    for (size_t i = 0; i < grid->words.count && state->work <= TMXI_MAX_WORK; i++) {
        tmxi_word *word = &grid->words.items[i];
        tmxi_cell first = {tmxi_key_x(word->key), tmxi_key_y(word->key)};
        bool is_inside =
            has_cell(layout, first) && has_cell(layout, (tmxi_cell){first.x + 63, first.y});
        for (uint64_t left = is_inside || word->tag == TMXI_SHAPED ? 0 : word->bits; left;
             left &= left - 1) {
            unsigned bit = tmxi_lowest_bit(left);
            tmxi_cell cell = {first.x + (int32_t)bit, first.y};
            word->bits ^= (uint64_t)(!has_cell(layout, cell) && is_in_another_map(state, cell))
                          << bit;
        }
    }
    TMXI_FILTER(grid->words, i, grid->words.items[i].bits);
}

bool tmxi_open_borders(const tmxi_map *world, const tmxi_part *parts, size_t count,
                       tmxc_error *error) {
    opener state = {.parts = parts};
    tmxi_bounds *reaches = tmxi_allocate(count, sizeof *reaches);
    bool ok = reaches != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        reaches[i] = reach_of(&parts[i]);
    }
    for (size_t i = 0; ok && i < count; i++) {
        state.part = &parts[i];
        state.near.count = 0;
        for (size_t other = 0; ok && parts[i].has_border && other < count; other++) {
            ok = other == i || !tmxi_bounds_meet(reaches[i], reaches[other]) ||
                 TMXI_PUSH(state.near, other);
        }
        const tmxi_cell_layers *layers = &parts[i].solids->layers;
        for (size_t layer = 0; state.near.count && layer < layers->count; layer++) {
            open_grid(&state, &layers->items[layer].grid);
        }
    }
    free(reaches);
    free(state.near.items);
    return (ok || tmxi_no_memory(error)) &&
           (state.work <= TMXI_MAX_WORK ||
            TMXI_FAIL(error, TMXI_OVER_LIMIT, world->source.name,
                      "so many maps overlap that finding their borders is over the limit of %d "
                      "comparisons; move them apart",
                      TMXI_MAX_WORK));
}
