#include "geometry/sheet.h"

#include <stdlib.h>

tmxi_sheet *tmxi_sheet_at(tmxi_sheets *sheets, tmxi_point offset) {
    for (size_t i = 0; i < sheets->count; i++) {
        if (tmxi_same_point(sheets->items[i].offset, offset) && !sheets->items[i].holds_objects) {
            return &sheets->items[i];
        }
    }
    if (!TMXI_PUSH(*sheets, (tmxi_sheet){.offset = offset})) {
        return NULL;
    }
    return &sheets->items[sheets->count - 1];
}

bool tmxi_sheet_runs(const tmxi_sheet *sheet, const tmxi_lattice *lattice, tmxi_grid *grid,
                     tmxi_runs *runs) {
    if (!tmxi_grid_tagged_runs(grid, runs) ||
        (tmxi_lattice_is_shifted(lattice) && !tmxi_runs_crumble(runs))) {
        return false;
    }
    runs->count -= tmxi_runs_of(runs, TMXI_SHAPED).count; /* They are the last. */
    for (size_t i = 0, near = 0; i < runs->count; i++) {
        tmxi_run *run = &runs->items[i];
        run->building = tmxi_label_at(&sheet->cells, (tmxi_cell){run->start, run->y}, &near);
    }
    return true;
}

static bool is_of_one_material(const tmxi_grid *grid) {
    const tmxi_word *words = grid->words.items;
    for (size_t i = 0; i < grid->words.count; i++) {
        if (words[i].tag != words[0].tag || words[i].tag == TMXI_SHAPED) {
            return false;
        }
    }
    return true;
}

bool tmxi_sheet_label(tmxi_sheet *sheet, const tmxi_lattice *lattice, bool diagonal) {
    if (sheet->holds_objects) {
        return true;
    }
    bool ok = tmxi_grid_runs(&sheet->grid, &sheet->cells) &&
              (!tmxi_lattice_is_shifted(lattice) || tmxi_runs_crumble(&sheet->cells)) &&
              tmxi_label(&sheet->cells, lattice, diagonal, &sheet->buildings);
    if (is_of_one_material(&sheet->grid)) {
        sheet->whole = sheet->cells;
    } else {
        ok = ok && tmxi_sheet_runs(sheet, lattice, &sheet->grid, &sheet->whole);
    }
    tmxi_grid_free(&sheet->grid);
    for (size_t i = 0, near = 0; ok && i < sheet->pieces.list.count; i++) {
        tmxi_piece *piece = &sheet->pieces.list.items[i];
        piece->building =
            tmxi_label_at(&sheet->cells, (tmxi_cell){piece->cells.x, piece->cells.y}, &near);
    }
    return ok;
}

void tmxi_sheets_free(tmxi_sheets *sheets) {
    for (size_t i = 0; i < sheets->count; i++) {
        tmxi_sheet *sheet = &sheets->items[i];
        tmxi_grid_free(&sheet->grid);
        tmxi_pieces_free(&sheet->pieces);
        free(sheet->buildings.items);
        if (sheet->whole.items != sheet->cells.items) {
            free(sheet->whole.items);
        }
        free(sheet->cells.items);
    }
    free(sheets->items);
    *sheets = (tmxi_sheets){0};
}
