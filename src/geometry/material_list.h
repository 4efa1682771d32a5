/* The materials that are in use, in the order of their first use, each with a name of its own. */
#pragma once

#include "geometry/solids.h"

typedef struct {
    const tmxi_solids *solids;
    uint32_t *numbers; /* For each material of the solids: its new number plus 1, or 0. */
    uint32_t count;
} tmxi_material_order;

/* Replaces the index of a material of the solids by its new number. */
static inline void tmxi_material_use(tmxi_material_order *order, uint32_t *material) {
    uint32_t *number = &order->numbers[*material];
    *number = *number ? *number : ++order->count;
    *material = *number - 1;
}

/* The materials by their new numbers, or the default one if none was used. NULL when memory is out.
 */
tmxc_material *tmxi_material_list(const tmxi_material_order *order, tmxi_arena *arena);
