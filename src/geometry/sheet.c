#include "geometry/sheet.h"

#include <stdlib.h>

tmxi_sheet *tmxi_sheet_at(tmxi_sheets *sheets, double offset_x, double offset_y) {
    for (size_t i = 0; i < sheets->count; i++) {
        if (sheets->items[i].offset_x == offset_x && sheets->items[i].offset_y == offset_y) {
            return &sheets->items[i];
        }
    }
    if (!TMXI_PUSH(*sheets, (tmxi_sheet){.offset_x = offset_x, .offset_y = offset_y})) {
        return NULL;
    }
    return &sheets->items[sheets->count - 1];
}

void tmxi_sheets_free(tmxi_sheets *sheets) {
    for (size_t i = 0; i < sheets->count; i++) {
        tmxi_grid_free(&sheets->items[i].grid);
        free(sheets->items[i].runs.items);
        free(sheets->items[i].buildings.items);
        free(sheets->items[i].boxes.items);
    }
    free(sheets->items);
    *sheets = (tmxi_sheets){0};
}
