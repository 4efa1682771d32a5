#include "geometry/separate.h"

/* Which cells move: those of a mask, or else of a parity. */
typedef struct {
    const tmxi_grid *mask;
    size_t near;
    bool odd_columns, odd_rows;
} choice;

static uint64_t chosen_bits(choice *chosen, uint64_t key, uint32_t tag) {
    const uint64_t even_columns = 0x5555555555555555U;
    if (chosen->mask) {
        return tmxi_grid_bits_at(chosen->mask, key, tag, &chosen->near);
    }
    return (tmxi_key_y(key) % 2 != 0) == chosen->odd_rows ? even_columns << chosen->odd_columns : 0;
}

static bool move_chosen(tmxi_cell_layer *from, tmxi_cell_layer *to, choice chosen) {
    bool ok = true;
    for (size_t i = 0; ok && i < from->grid.words.count; i++) {
        tmxi_word word = from->grid.words.items[i];
        word.bits &= word.tag == TMXI_SHAPED ? 0 : chosen_bits(&chosen, word.key, word.tag);
        from->grid.words.items[i].bits &= ~word.bits;
        ok = !word.bits || TMXI_PUSH(to->grid.words, word);
    }
    TMXI_FILTER(from->grid.words, i, from->grid.words.items[i].bits);
    for (size_t i = 0; ok && i < from->shapes.list.count; i++) {
        tmxi_shape *shape = &from->shapes.list.items[i];
        uint64_t cell = tmxi_cell_key(shape->cells.x, shape->cells.y);
        if (chosen_bits(&chosen, cell & ~(uint64_t)63, shape->material) >> (cell & 63) & 1) {
            ok = tmxi_shapes_copy(&to->shapes, &from->shapes, shape);
            shape->count = 0;
        }
    }
    tmxi_shapes_compact(&from->shapes);
    return ok && tmxi_tag_shaped_cells(&from->grid, &from->shapes, 0) &&
           tmxi_tag_shaped_cells(&to->grid, &to->shapes, 0);
}

static bool split_off(tmxi_cell_layers *layers, size_t index, choice chosen) {
    tmxi_cell_layer added = {.offset = layers->items[index].offset, .is_separate = true};
    return TMXI_PUSH(*layers, added) &&
           move_chosen(&layers->items[index], &layers->items[layers->count - 1], chosen);
}

bool tmxi_separate_cells(tmxi_cell_layers *layers, size_t index, const tmxi_grid *mask) {
    return !mask->words.count || split_off(layers, index, (choice){.mask = mask});
}

bool tmxi_spread_separate_cells(tmxi_cell_layers *layers) {
    bool ok = true;
    for (size_t i = 0, count = layers->count; i < count; i++) {
        for (unsigned parity = 1; ok && layers->items[i].is_separate && parity < 4; parity++) {
            ok = split_off(layers, i, (choice){.odd_columns = parity & 1, .odd_rows = parity & 2});
        }
    }
    return ok;
}
