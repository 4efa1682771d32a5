#include "geometry/overlay.h"

/* The last stroke on a cell wins. So the cells that block go last, after those that only sense or
 * are one-way; and within each, the layers stay in their order. */
static bool settle_grid(tmxi_grid *grid, const tmxi_role *roles) {
    tmxi_grid ranks[3] = {{{0}}};
    tmxi_word *words = grid->words.items;
    bool ok = true;
    size_t blocking = 0;
    for (size_t i = 0; ok && i < grid->words.count; i++) {
        if (words[i].tag != TMXI_SHAPED && roles[words[i].tag].blocks) {
            words[blocking++] = words[i];
        } else {
            ok = TMXI_PUSH(ranks[words[i].tag != TMXI_SHAPED].words, words[i]);
        }
    }
    grid->words.count = blocking;
    ranks[2] = *grid;
    *grid = (tmxi_grid){0};
    for (size_t i = 0; i < TMXI_COUNT(ranks); i++) {
        ok &= tmxi_grid_absorb(grid, &ranks[i]);
    }
    return ok && tmxi_grid_settle(grid);
}

/* The material that a grid has in a piece's cell, if the piece lies inside that. */
static uint32_t tag_around(const tmxi_grid *grid, const tmxi_piece *piece) {
    return piece->is_in_cell ? tmxi_grid_tag_at(grid, piece->cells.x, piece->cells.y) : TMXI_ERASED;
}

/* Shapes that stop different things must both stay as they are. */
static bool block_alike(const tmxi_role *roles, uint32_t tag, uint32_t material) {
    return tag < TMXI_SHAPED && roles[tag].blocks && roles[material].blocks &&
           roles[tag].filter == roles[material].filter;
}

/* Fills `tops` with the material of each cell's first blocking piece, and gives that to the whole
 * cell beneath. */
static bool take_cells(tmxi_sheet *sheet, size_t first, const tmxi_role *roles, tmxi_grid *tops) {
    tmxi_grid taken = {0};
    bool ok = settle_grid(&sheet->grid, roles);
    for (size_t i = sheet->pieces.list.count; ok && i-- > first;) {
        const tmxi_piece *piece = &sheet->pieces.list.items[i];
        if (piece->is_in_cell && piece->kind != TMXI_LINE && roles[piece->material].blocks) {
            ok = tmxi_grid_paint(tops, piece->cells.x, piece->cells.y, 1, piece->material) &&
                 (!block_alike(roles, tag_around(&sheet->grid, piece), piece->material) ||
                  tmxi_grid_paint(&taken, piece->cells.x, piece->cells.y, 1, piece->material));
        }
    }
    return tmxi_grid_absorb(&sheet->grid, &taken) && ok && tmxi_grid_settle(tops);
}

bool tmxi_sheet_overlay(tmxi_sheet *sheet, tmxi_grid *layer, size_t first, const tmxi_role *roles) {
    tmxi_grid tops = {0};
    bool ok = !sheet->grid.words.count || first == sheet->pieces.list.count ||
              take_cells(sheet, first, roles, &tops);
    for (size_t i = 0; ok && i < first; i++) {
        tmxi_piece *piece = &sheet->pieces.list.items[i];
        uint32_t top = tag_around(&tops, piece);
        if (block_alike(roles, tag_around(layer, piece), piece->material)) {
            piece->count = 0;
        } else if (block_alike(roles, top, piece->material)) {
            piece->material = top;
            for (size_t corner = 0; corner < piece->count; corner++) {
                tmxi_corners_of(&sheet->pieces, piece)[corner].material = top;
            }
        }
    }
    tmxi_grid_free(&tops);
    return ok && tmxi_grid_absorb(&sheet->grid, layer);
}

bool tmxi_sheet_settle(tmxi_sheet *sheet, const tmxi_role *roles) {
    if (!settle_grid(&sheet->grid, roles)) {
        return false;
    }
    for (size_t i = 0; i < sheet->pieces.list.count; i++) {
        tmxi_piece *piece = &sheet->pieces.list.items[i];
        piece->count = tag_around(&sheet->grid, piece) == piece->material ? 0 : piece->count;
    }
    tmxi_pieces_sweep(&sheet->pieces);
    return true;
}
