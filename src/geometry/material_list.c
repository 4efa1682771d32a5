#include "geometry/material_list.h"

#include <stdlib.h>

/* A name that is taken gains "#2", "#3" and so on. `taken` counts the claims on each. */
static const char *unique_name(tmxi_arena *arena, tmxi_dictionary *taken, const char *wanted) {
    tmxi_buffer name = {0};
    tmxi_put(&name, wanted);
    for (uint64_t *count;
         !name.failed && (count = tmxi_dictionary_slot(taken, 0, tmxi_buffer_text(&name)));) {
        if (!(*count)++) {
            return tmxi_arena_take(arena, &name);
        }
        tmxi_put(&name, "#");
        tmxi_put_integer(&name, (int64_t)*count);
    }
    tmxi_buffer_free(&name);
    return NULL;
}

typedef struct {
    const tmxi_material *material;
    tmxc_material *copy;
} claim;

/* Which of two materials keeps a name must not depend on where they are painted. */
static int by_content(const void *first, const void *second) {
    const tmxi_material *one = ((const claim *)first)->material;
    const tmxi_material *other = ((const claim *)second)->material;
    size_t counts[] = {one->data.property_count, other->data.property_count};
    return counts[0] != counts[1] ? (counts[0] < counts[1] ? -1 : 1)
                                  : strcmp(one->signature, other->signature);
}

tmxc_material *tmxi_material_list(const tmxi_material_order *order, tmxi_arena *arena) {
    tmxc_material *list = tmxi_arena_allocate(arena, (order->count + 1) * sizeof *list);
    claim *claims = tmxi_arena_allocate(arena, order->count * sizeof *claims);
    if (!list || !claims) {
        return NULL;
    }
    list[0] = tmxi_default_material();
    for (size_t i = 0; i < order->solids->materials.count; i++) {
        if (order->numbers[i]) {
            size_t number = order->numbers[i] - 1;
            claims[number] =
                (claim){.material = &order->solids->materials.items[i], .copy = &list[number]};
        }
    }
    qsort(claims, order->count, sizeof *claims, by_content);
    tmxi_dictionary taken = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < order->count; i++) {
        *claims[i].copy = claims[i].material->data;
        ok = (claims[i].copy->name = unique_name(arena, &taken, claims[i].copy->name)) != NULL;
    }
    tmxi_dictionary_free(&taken);
    return ok ? list : NULL;
}
